import { textOf } from '../driver/config';
import type { Key } from '../driver/fields';
import { keyOf, listsOf } from '../hetzner/account';
import type { ListName } from '../hetzner/catalogue';
import { referenceOf, valuesOf } from '../hetzner/references';
import type { CatalogueState } from '../hetzner/store';
import { blocks } from '../model/finding';
import type { World } from '../model/world';
import type { Need } from '../rules/rule';
import type { Subject } from '../rules/subject';
import type { Member } from './member';
import type { Outcome, Unchecked } from './plan';

function reasonOf({ loading, failures }: CatalogueState, list: ListName): Unchecked['reason'] {
  if (loading.includes(list)) return 'loading';
  return failures[list] ? 'failed' : 'not-connected';
}

function hasSwitchedAccount({ mode, stored, current }: Member): boolean {
  return (
    mode !== 'create' && current.account !== undefined && keyOf(current.account) !== keyOf(stored.account)
  );
}

/** Whether a field names something that was stored under, or is listed by, another account. */
function isFromOtherAccount(field: Key, member: Member, { config }: Subject, { catalogues }: World): boolean {
  const reference = referenceOf(field === 'image' ? 'imageId' : field);
  if (!reference || !member.current.account || member.mode === 'view') return false;
  const stored = hasSwitchedAccount(member) ? valuesOf(member.config, reference.key) : [];
  return valuesOf(config, reference.key)
    .filter((value) => value !== '0')
    .some(
      (value) =>
        stored.includes(value) ||
        [...catalogues.values()].some(({ catalogue }) => reference.find(catalogue, value)),
    );
}

/** Why an account that is not the stored one is untested, if it is. Any list that arrives shows that Hetzner takes it. */
function whyUntested(
  member: Member,
  { config }: Subject,
  lists: CatalogueState,
): Unchecked['reason'] | undefined {
  const { account } = member.current;
  const token = member.engine === 'rke1' && member.mode !== 'view' ? textOf(config, 'apiToken').trim() : '';
  if (token && !(account && ('credentialId' in account || account.token === token))) return 'not-connected';
  if (Object.keys(lists.catalogue).length) return undefined;
  const reason = reasonOf(lists, 'locations');
  const isNewTemplate = member.engine === 'rke1' && member.mode === 'create';
  return hasSwitchedAccount(member) || (isNewTemplate && reason === 'failed') ? reason : undefined;
}

/** The needs that the world does not meet, each with its cause. */
export function uncheckedOf(
  member: Member,
  subject: Subject,
  needs: readonly Need[],
  world: World,
): Unchecked[] {
  const lists = listsOf(world.catalogues, member.current.account);
  const place = member.id;
  const unchecked: Unchecked[] = [];
  const untested = whyUntested(member, subject, lists);
  if (untested) {
    const risk = member.mode === 'edit' ? 'replaces-account' : undefined;
    unchecked.push({ place, field: 'apiToken', reason: untested, risk });
  }
  for (const { field, part } of needs) {
    if (part === 'nodeDriver') {
      if (!world.installation.nodeDriver) unchecked.push({ place, field, reason: 'installation-unknown' });
    } else if (part === 'machines') {
      if (!world.machines.value) unchecked.push({ place, field, reason: 'machines-unknown' });
    } else if (!lists.catalogue[part]) {
      const risk = isFromOtherAccount(field, member, subject, world) ? 'from-other-account' : undefined;
      unchecked.push({ place, field, reason: reasonOf(lists, part), risk });
    }
  }
  return unchecked;
}

/** Whether a list that is on its way could change the verdict on this edit. */
export function awaitsLists({ member, config, lists, unchecked, findings }: Outcome, world: World): boolean {
  const isSwitched = hasSwitchedAccount(member);
  if (member.mode === 'view' || (member.mode === 'edit' && config === member.config && !isSwitched))
    return false;
  if (unchecked.some(({ reason }) => reason === 'loading')) return true;
  // A list may yet bring a default or what was just created, and the stored account's may show an error as old.
  const awaited = isSwitched ? [lists, listsOf(world.catalogues, member.stored.account)] : [lists];
  return awaited.some(({ loading }) => loading.length > 0) && findings.some(blocks);
}
