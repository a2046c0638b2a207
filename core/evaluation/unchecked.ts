import type { Subject } from '../checks/subject';
import { addressingOf } from '../driver/addressing';
import { isOn, listOf, textOf } from '../driver/config';
import type { Key } from '../driver/fields';
import type { Member } from '../edit/member';
import { keyOf, listsOf } from '../hetzner/account';
import type { ListName } from '../hetzner/catalogue';
import { imageOf, imageReferenceOf } from '../hetzner/lookup';
import { referenceOf, REFERENCES, valuesOf } from '../hetzner/references';
import type { CatalogueState } from '../hetzner/store';
import type { Input } from './input';

/** A field about which the findings' silence means nothing. */
export interface Unchecked {
  field: Key;
  reason: 'loading' | 'failed' | 'not-connected' | 'installation-unknown';
  /** The value comes from another account, or replaces the stored account, so it must not be saved unasked. */
  isRisky: boolean;
}

type Need = [field: Key, list: ListName];

function* needsOf({ config, catalogue, stored }: Subject): Iterable<Need> {
  if (textOf(config, 'serverLocation')) yield ['serverLocation', 'locations'];
  if (textOf(config, 'serverType')) yield ['serverType', 'serverTypes'];
  if (imageReferenceOf(config) && !imageOf(config, catalogue)) {
    yield ['image', catalogue.systemImages ? 'otherImages' : 'systemImages'];
  }
  for (const { key, list } of REFERENCES) {
    // Having no firewall is only sound where one applies by label.
    const isNeeded =
      valuesOf(config, key).length > 0 || (key === 'firewalls' && addressingOf(config).hasPublicAddress);
    if (isNeeded && key !== 'imageId') yield [key, list];
  }
  if (isOn(config, 'autoSpread')) yield ['autoSpread', 'placementGroups'];
  if (stored && stored !== config && listOf(stored, 'serverLabel').length)
    yield ['serverLabel', 'loadBalancers'];
}

function reasonOf({ loading, failures }: CatalogueState, list: ListName): Unchecked['reason'] {
  if (loading.includes(list)) return 'loading';
  return failures[list] ? 'failed' : 'not-connected';
}

export function hasSwitchedAccount({ mode, stored, current }: Member): boolean {
  return (
    mode !== 'create' && current?.account !== undefined && keyOf(current.account) !== keyOf(stored.account)
  );
}

/** Whether a field names something that was stored under, or is listed by, another account. */
function isFromOtherAccount(field: Key, member: Member, { config }: Subject, { catalogues }: Input): boolean {
  const reference = referenceOf(field === 'image' ? 'imageId' : field);
  if (!reference || !member.current?.account || member.mode === 'view') return false;
  const stored = hasSwitchedAccount(member) ? valuesOf(member.config, reference.key) : [];
  return valuesOf(config, reference.key)
    .filter((value) => value !== '0')
    .some(
      (value) =>
        stored.includes(value) ||
        [...catalogues.values()].some(({ catalogue }) => reference.find(catalogue, value)),
    );
}

/** Any list that arrives shows that Hetzner accepts the account. */
function untestedAccount(member: Member, { config, engine }: Subject, lists: CatalogueState): Unchecked[] {
  const { account } = member.current ?? {};
  const token = engine === 'rke1' && member.mode !== 'view' ? textOf(config, 'apiToken').trim() : '';
  const isOnlyTyped = token !== '' && !(account && ('credentialId' in account || account.token === token));
  const isRisky = member.mode === 'edit';
  if (isOnlyTyped) return [{ field: 'apiToken', reason: 'not-connected', isRisky }];
  if (!hasSwitchedAccount(member) || Object.keys(lists.catalogue).length) return [];
  return [{ field: 'apiToken', reason: reasonOf(lists, 'locations'), isRisky }];
}

export function uncheckedOf(member: Member, subject: Subject, input: Input): Unchecked[] {
  const lists = listsOf(input.catalogues, member.current?.account);
  const unchecked = untestedAccount(member, subject, lists);
  for (const [field, list] of needsOf(subject)) {
    if (lists.catalogue[list]) continue;
    const isRisky = isFromOtherAccount(field, member, subject, input);
    unchecked.push({ field, reason: reasonOf(lists, list), isRisky });
  }

  const hasInlineUserData = subject.engine === 'rke2' && textOf(subject.config, 'userData') !== '';
  if (hasInlineUserData && !subject.whyNoInlineUserData && !input.installation.nodeDriver) {
    unchecked.push({ field: 'userData', reason: 'installation-unknown', isRisky: false });
  }
  return unchecked;
}
