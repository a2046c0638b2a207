import { filtered, isUnset, listOf, textOf, type Config } from '../driver/config';
import type { Key } from '../driver/fields';
import { cleanRows } from './typing';

/** A pool that is added to a cluster takes these from the first, so that it is reached and guarded in the same way. */
const INHERITED: readonly Key[] = [
  'serverLocation',
  'networks',
  'usePrivateNetwork',
  'firewalls',
  'disablePublic',
  'disablePublicIpv4',
  'disablePublicIpv6',
  'clusterId',
  'createFirewall',
  'firewallName',
  'autoCreateFirewallRules',
];

/** Without the first pool's blank entries and stray spaces, which would fail the new one too. */
export function inheritedFrom(first: Config): Config {
  const cleaned = (key: Key): unknown => {
    if (Array.isArray(first[key])) return cleanRows(listOf(first, key));
    return typeof first[key] === 'string' ? textOf(first, key).trim() : first[key];
  };
  const inherited: Config = Object.fromEntries(INHERITED.map((key) => [key, cleaned(key)]));
  return filtered(inherited, (key) => !isUnset(inherited[key]));
}
