import { isSameData } from '../../../../core/driver/config';
import { needsConsent, NOTHING_SAVED, type SaveReview } from '../../../../core/form/save-review';
import type { ClusterSession } from '../../../../core/session/cluster-session';
import type { ClusterPage } from './cluster-page';
import type { HostStore } from './store';

/** Rancher's label editor reports what was typed only after 500 ms of rest. */
const LABEL_EDITOR_DELAY_MS = 550;

const UNREADABLE =
  "Nothing was saved, because Rancher did not return the pools' stored machine configs. Try again.";

const UNNAMED =
  "Name the cluster first: the Secret with the cloud controller's token is made out to that name.";

function ask(store: HostStore, review: SaveReview): Promise<boolean> {
  return new Promise((answer) => {
    const componentProps = { review, answer };
    void store.dispatch('management/promptModal', { component: 'HetznerSaveDialog', componentProps });
  });
}

function movesOf(page: ClusterPage): SaveReview['surprises'] {
  return page.entries.map((entry) => ({
    pool: entry.pool.name ?? '',
    changes: page.viewOf(entry)?.savedMeanwhile ?? [],
  }));
}

/** Resolves to the reasons why the Dashboard must not save. It may first wait for Hetzner, and for the user. */
async function getConsent(page: ClusterPage, session: ClusterSession, store: HostStore): Promise<string[]> {
  const shown = movesOf(page);
  await new Promise((resolve) => setTimeout(resolve, LABEL_EDITOR_DELAY_MS));

  // While the question is open, someone else may save. The answer then was to another question.
  let agreed: SaveReview | undefined;
  for (;;) {
    try {
      await page.readConfigs();
    } catch {
      return [UNREADABLE];
    }
    await session.settle();
    page.publish();

    const { blockers, replacements, doubts } = session.summary;
    if (blockers.length) return blockers;
    const surprises = movesOf(page).filter(
      (move, index) => !isSameData(move.changes, shown[index]?.changes ?? []),
    );
    const review = { replacements, doubts, surprises };
    if (!needsConsent(review) || isSameData(review, agreed)) return [];
    if (!(await ask(store, review))) return [NOTHING_SAVED];
    agreed = review;
  }
}

/** Last of all, a new cluster's Secret is stored: without it, Rancher would stop half-way. */
export async function beforeSave(
  page: ClusterPage,
  session: ClusterSession,
  store: HostStore,
): Promise<string[]> {
  const refusals = await getConsent(page, session, store);
  if (refusals.length) return refusals;

  const { cluster, credentialId } = page.props;
  const { secret, token } = session.secretIn(cluster.metadata.namespace ?? '') ?? {};
  if (secret && !cluster.metadata.name) return [UNNAMED];
  const faults = token ? await page.secrets.test(token, credentialId ?? '') : [];
  return faults.length ? faults : page.secrets.replaceWith(secret);
}
