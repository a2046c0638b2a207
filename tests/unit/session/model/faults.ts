// The tests' own account of some errors, written from the driver's and Hetzner's rules.
import { BROKEN_YAML } from './values';

export const MODELLED_CODES = [
  'location-unknown',
  'type-unknown',
  'network-gone',
  'network-overlap',
  'firewall-gone',
  'firewall-limit',
  'placement-gone',
  'placement-too-small',
  'key-malformed',
  'entry-blank',
  'value-invalid',
  'label-malformed',
  'user-data-yaml',
];

export function lookUp(rows, reference) {
  return rows?.find(({ id, name }) => (/^\d+$/.test(reference) ? String(id) : name) === reference);
}

const isLabel = (entry) => /^\w{1,63}=\w{0,63}$/.test(entry);

/** Of entries with one key the driver keeps the last, and Rancher sorts a pool's before it. */
function unbeaten(list, isPool) {
  const inOrder = isPool ? [...list].sort() : list;
  return [...new Map(inOrder.map((entry) => [entry.replace(/=.*/s, '='), entry])).values()];
}

/**
 * The size of each fault, by "code field culprit". `lists` holds those of the project's lists that have arrived.
 * A pool has a `quantity`.
 */
export function faultsOf({ config, labels, quantity }, lists) {
  const faults = new Map();
  const add = (code, field, culprit = '', size = 0) => faults.set(`${code} ${field} ${culprit}`, size);
  const entries = (key) => config[key] ?? [];
  const lacks = (list, reference) => reference && lists[list] && !lookUp(lists[list], reference);

  const { serverLocation, serverType, sshPort, placementGroup, autoSpread, userData = '' } = config;
  if (lacks('locations', serverLocation)) add('location-unknown', 'serverLocation', serverLocation);
  if (lacks('server_types', serverType)) add('type-unknown', 'serverType', serverType);
  // A pool's nodes need no SSH, so any number will do.
  const highestPort = quantity === undefined ? 65535 : Infinity;
  if (sshPort && !(/^\d+$/.test(sshPort) && sshPort <= highestPort)) add('value-invalid', 'sshPort', sshPort);

  for (const key of ['networks', 'firewalls']) {
    for (const entry of entries(key)) if (lacks(key, entry)) add(`${key.slice(0, -1)}-gone`, key, entry);
  }
  for (const key of ['networks', 'firewalls', 'additionalKey']) {
    if (entries(key).includes('')) add('entry-blank', key);
  }
  const networks = entries('networks').flatMap((entry) => lookUp(lists.networks, entry)?.id ?? []);
  for (const id of networks) {
    if (networks.indexOf(id) !== networks.lastIndexOf(id)) add('network-overlap', 'networks', id);
  }
  if (networks.includes(4001) && networks.includes(4005)) add('network-overlap', 'networks', 'both');
  if (entries('firewalls').length > 5) add('firewall-limit', 'firewalls', '', entries('firewalls').length);

  for (const key of entries('additionalKey')) {
    if (key && !key.startsWith('ssh-ed25519 ')) add('key-malformed', 'additionalKey', key);
  }
  const labelsByField = {
    serverLabel: unbeaten(entries('serverLabel'), quantity !== undefined),
    keyLabel: unbeaten(entries('keyLabel'), quantity !== undefined),
    labels: Object.entries(labels).map((label) => label.join('=')),
  };
  for (const [field, list] of Object.entries(labelsByField)) {
    for (const entry of list) if (entry.trim() && !isLabel(entry)) add('label-malformed', field, entry);
  }

  if (/^\d+$/.test(placementGroup) && lacks('placement_groups', placementGroup)) {
    add('placement-gone', 'placementGroup', placementGroup);
  }
  if (quantity > 10) {
    if (placementGroup) add('placement-too-small', 'placementGroup', '', quantity);
    if (autoSpread) add('placement-too-small', 'autoSpread', '', quantity);
  }
  if (quantity && userData.includes(BROKEN_YAML)) add('user-data-yaml', 'userData');
  return faults;
}

/** Those that `before` lacks, or has smaller. */
export function broughtOrWorse(now, before) {
  return [...now].filter(([fault, size]) => !(before.get(fault) >= size)).map(([fault]) => fault);
}
