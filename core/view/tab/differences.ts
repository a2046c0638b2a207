import type { Subject } from '../../rules/subject';
import { addressingOf } from '../../driver/addressing';
import { filtered, isUnset, listOf, textOf } from '../../driver/config';
import { findResources, networksOf } from '../../hetzner/lookup';
import type { Server } from '../../hetzner/servers';
import { appliedLabels, formatLabel } from '../../labels/grammar';

/** Whether the pool's config is at hand, with the lists that say what its names stand for. */
export function canCompare(subject?: Subject): boolean {
  const lists = ['networks', 'firewalls'] as const;
  return (
    subject !== undefined && lists.every((key) => subject.catalogue[key] || isUnset(subject.config[key]))
  );
}

/** Where a server is not what its pool would create today, such as "type cx43 instead of cx33". */
export function* differencesOf(server: Server, subject: Subject): Iterable<string> {
  const { catalogue, droppedKeys = [] } = subject;
  const config = filtered(subject.config, (key) => !droppedKeys.includes(key));
  const type = textOf(config, 'serverType');
  const location = textOf(config, 'serverLocation');

  if (type && type !== server.type) yield `type ${server.type} instead of ${type}`;
  if (location && location !== server.location) yield `location ${server.location} instead of ${location}`;
  const hasIpv4 = server.ipv4 !== '';
  if (hasIpv4 !== addressingOf(config).publicIpv4) yield `${hasIpv4 ? 'a' : 'no'} public IPv4 address`;
  for (const { id, name } of networksOf(config, catalogue)) {
    if (!server.networkIds.includes(id)) yield `no network ${name}`;
  }
  for (const { id, name } of findResources(catalogue.firewalls, listOf(config, 'firewalls'))) {
    if (!server.firewallIds.includes(id)) yield `no firewall ${name}`;
  }
  for (const [key, value] of appliedLabels(config, 'rke2')) {
    if (server.labels.get(key) !== value) yield `no label ${formatLabel({ key, value })}`;
  }
}
