import { addressingOf } from '../driver/addressing';
import { isCertainly } from '../driver/compatibility';
import { isOn, listOf, textOf } from '../driver/config';
import { findResource, keyMaterial } from '../hetzner/lookup';
import { labelFault } from '../labels/grammar';
import { error, warning, type Finding, type Findings } from './finding';
import { gone } from './references';
import type { ClusterSubject, PoolSubject, Subject } from './subject';

function isZsys({ driver }: Subject): boolean {
  return isCertainly(driver, ['zsys']);
}

function* checkFirewall({ config }: Subject): Findings {
  if (!isOn(config, 'createFirewall')) return;
  if (listOf(config, 'firewalls').length) {
    const cause = 'The driver refuses to create a firewall while others are chosen.';
    yield error('firewall-conflict', 'createFirewall', cause, 'Keep one of the two.');
  }
  if (isOn(config, 'autoCreateFirewallRules') && !addressingOf(config).publicIpv4) {
    const cause = 'The driver refuses to write firewall rules for nodes without public IPv4.';
    const wayOut = 'Switch the rules off, or allow public IPv4.';
    yield error('firewall-needs-ipv4', 'autoCreateFirewallRules', cause, wayOut);
  }
}

function* checkKey({ config, catalogue }: Subject): Findings {
  const key = 'existingSshKey';
  const reference = textOf(config, key);
  if (keyMaterial(reference) || reference.includes('PRIVATE KEY')) {
    const cause = "SSH Key holds a key, but this driver takes the name or id of one of the project's.";
    yield error('key-malformed', key, cause, 'Pick one.', { about: [reference] });
  } else if (reference && catalogue.sshKeys && !findResource(catalogue.sshKeys, reference)) {
    yield gone('key-gone', config, { key, noun: 'SSH key', reference, list: 'sshKeys' });
  }
}

/** The fields that only zsys has. */
export function* checkZsysFields(subject: Subject): Findings {
  if (!isZsys(subject)) return;
  yield* checkFirewall(subject);
  yield* checkKey(subject);
  const value = textOf(subject.config, 'clusterId');
  const fault = labelFault({ key: 'cluster', value });
  if (fault) {
    const cause = `The driver refuses Cluster ID "${value}", which becomes a label: ${fault}.`;
    yield error('cluster-id', 'clusterId', cause, 'Correct it.', { about: [value] });
  }
}

/** The shared firewall admits only the nodes that carry its cluster's id. */
export function* checkClusterId(own: PoolSubject, { pools, name }: ClusterSubject): Findings {
  const idOf = ({ config }: PoolSubject): string => textOf(config, 'clusterId');
  const creators = pools.filter(({ config }) => isOn(config, 'createFirewall'));
  if (!isZsys(own) || !creators.length) return;
  const shared = [...creators, ...pools].map(idOf).find(Boolean);
  if (shared && shared === idOf(own)) return;
  // The driver cuts the pool's name off the machine's at the last hyphen, which is right if it has none.
  const isGuessedRight = creators.includes(own) && !idOf(own) && !own.pool.name?.includes('-');
  if (isGuessedRight && (!shared || shared === name)) return;

  const clusterId = shared ?? name;
  const cause = `This pool has ${idOf(own) ? 'another Cluster ID than the rest' : 'no Cluster ID'}, so its nodes do not join the cluster's firewall.`;
  yield warning('cluster-id', 'clusterId', cause, 'Give all pools the same one.', {
    repair: clusterId ? { label: `Use ${clusterId}`, patch: { clusterId } } : undefined,
  });
}

/** What becomes of a finding that was made with upstream in mind. */
export function forZsys(subject: Subject, finding: Finding): Finding[] {
  if (!isZsys(subject)) return [finding];
  const { config } = subject;
  switch (finding.code) {
    case 'placement-new': {
      const reference = textOf(config, 'placementGroup');
      const absence = { key: 'placementGroup', noun: 'Placement group', list: 'placementGroups' } as const;
      return [gone('placement-gone', config, { ...absence, reference })];
    }
    case 'address-ipv6-only': {
      const cause = 'This driver fails a node that has neither public IPv4 nor a private address in use.';
      return [error(finding.code, finding.field, cause, 'Allow public IPv4, or use a private network.')];
    }
    // Its servers get fixed labels, and there is nothing to put right.
    case 'label-unsupported':
      return [];
    case 'user-data-header':
      return subject.engine === 'rke1' && textOf(config, 'userData').startsWith('/') ? [] : [finding];
    default:
      return [finding];
  }
}
