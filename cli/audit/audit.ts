import { CONFIG_RULES } from '../../core/checks';
import type { Rules } from '../../core/checks/subject';
import { whyNoInlineUserData, type NodeDriver } from '../../core/cluster/installation';
import type { Driver } from '../../core/driver/schema';
import type { Member, Setting } from '../../core/edit/member';
import type { Verdict } from '../../core/evaluation/evaluate';
import type { Input } from '../../core/evaluation/input';
import { verdictsOn } from '../../core/evaluation/lone-config';
import { catalogueWithout, findingsBeside } from '../../core/evaluation/open-values';
import { keyOf } from '../../core/hetzner/account';
import type { Catalogue } from '../../core/hetzner/catalogue';
import type { CatalogueState } from '../../core/hetzner/store';
import type { Stored } from '../input/stored';

/** What a config or a cluster is judged against. */
export interface Target {
  driver: Driver;
  catalogue: Catalogue;
  now: number;
  nodeDriver?: NodeDriver;
}

/** Everything is looked up in the one project of HCLOUD_TOKEN, whatever account it is stored with. */
export const ACCOUNT = { credentialId: 'HCLOUD_TOKEN' };

const ACCOUNT_KEY = keyOf(ACCOUNT);
const UNEDITED: Input['edits'] = new Map();

/** Of the facts about a pool, this one needs no cluster. */
const RULES_WITH_NODE_DRIVER: Rules = {
  ...CONFIG_RULES,
  poolFacts: (_subject, _stored, installation) => ({
    whyNoInlineUserData: whyNoInlineUserData(installation),
  }),
};

export function inputOf(
  { driver, catalogue, now, nodeDriver }: Target,
  { engine, members, cluster }: Pick<Input, 'engine' | 'members' | 'cluster'>,
): Input {
  const catalogues = new Map<string, CatalogueState>().set(ACCOUNT_KEY, {
    catalogue,
    loading: [],
    failures: {},
  });
  return {
    engine,
    driver,
    now,
    catalogues,
    installation: { nodeDriver },
    members,
    cluster,
    edits: UNEDITED,
  };
}

/** The target without what these configs cannot be looked up in yet. */
export function knownFor(configs: readonly Stored[], target: Target): Target {
  const open = configs.flatMap(({ unknown }) => unknown ?? []);
  return open.length ? { ...target, catalogue: catalogueWithout(target.catalogue, open) } : target;
}

/** A template, or a machine config without its cluster. */
export function loneMember(stored: Stored, target: Target): Member {
  const { id, config, engine, labels, credentialId, fromApi, dockerInstallUrl } = stored;
  const hasHiddenToken = credentialId !== '' || (fromApi && !('apiToken' in config));
  const pool = engine === 'rke2' && target.nodeDriver ? {} : undefined;
  const setting: Setting = { account: ACCOUNT, nodeLabels: labels, hasHiddenToken, dockerInstallUrl, pool };
  return { id, mode: 'view', config, stored: setting, current: setting };
}

export function problemsOf(stored: Stored, target: Target): Verdict[] {
  const { engine, unknown } = stored;
  const member = loneMember(stored, target);
  const input = inputOf(unknown ? knownFor([stored], target) : target, { engine, members: [member] });
  const rules = member.stored.pool ? RULES_WITH_NODE_DRIVER : CONFIG_RULES;
  return findingsBeside(verdictsOn(member, input, rules), unknown);
}

export function isError({ severity }: { severity: string }): boolean {
  return severity === 'error';
}
