import { addressingOf } from '../driver/addressing';
import { listOf, textOf } from '../driver/config';
import type { Firewall, InboundRule } from '../hetzner/catalogue';
import { LIMITS } from '../hetzner/limits';
import { findResources } from '../hetzner/lookup';
import { firewallsAppliedByLabel } from '../labels/selection';
import { error, warning, type Problems, type Subject } from './problem';

const DOCKER_PORT = 2376;

const INNER_SERVICES = [
  { name: 'etcd', protocol: 'tcp', ports: [2379, 2380] },
  { name: 'the kubelet', protocol: 'tcp', ports: [10250] },
  { name: 'the overlay network', protocol: 'udp', ports: [4789, 8472] },
];

function admits(rule: InboundRule, protocol: string, port: number): boolean {
  return rule.protocol === protocol && rule.firstPort <= port && port <= rule.lastPort;
}

function* checkRancherAccess({ config }: Subject, firewalls: Firewall[]): Problems {
  const { publicIpv4 } = addressingOf(config);
  const rules = firewalls
    .flatMap(({ inbound }) => inbound)
    .filter(({ sources }) => sources.some((source) => source.includes(publicIpv4 ? '.' : ':')));
  const needed = { SSH: Number(textOf(config, 'sshPort')) || 22, Docker: DOCKER_PORT };
  const closed = Object.entries(needed).filter(
    ([, port]) => !rules.some((rule) => admits(rule, 'tcp', port)),
  );
  if (!closed.length) return;
  const ports = closed.map(([name, port]) => `TCP ${port} (${name})`).join(' or ');
  const message = `No firewall rule admits ${ports}, so Rancher cannot set nodes up. Add a rule for Rancher's address.`;
  yield warning('firewall-blocks-rancher', 'firewalls', message);
}

function* checkExposure({ runsEtcd = true }: Subject, { name, inbound }: Firewall): Problems {
  const open = inbound.filter(({ sources }) => sources.some((source) => source.endsWith('/0')));
  const exposed = INNER_SERVICES.filter((service) => runsEtcd || service.name !== 'etcd').filter(
    ({ protocol, ports }) => open.some((rule) => ports.some((port) => admits(rule, protocol, port))),
  );
  if (!exposed.length) return;
  const services = exposed.map((service) => `${service.name} (${service.ports.join(', ')})`).join(', ');
  const message = `Firewall ${name} opens ${services} to everyone. Limit those rules to the cluster's addresses.`;
  yield warning('firewall-exposes', 'firewalls', message);
}

export function* checkFirewalls(subject: Subject): Problems {
  const { config, catalogue, engine, runsEtcd = true } = subject;
  const { hasPublicAddress, usesPrivateAddress } = addressingOf(config);
  const chosen = listOf(config, 'firewalls');
  const limit = LIMITS.firewallsPerServer;
  if (chosen.length > limit) {
    yield error(
      'firewall-limit',
      'firewalls',
      `${chosen.length} firewalls are chosen, but a server takes ${limit}. Remove some.`,
    );
  }
  if (!hasPublicAddress && chosen.length) {
    const message = 'Hetzner refuses firewalls on a server without a public address. Remove them.';
    yield error('firewall-private-only', 'firewalls', message, {
      label: 'Remove them',
      patch: { firewalls: [] },
    });
  }
  if (!hasPublicAddress || !catalogue.firewalls) return;

  const applied = [
    ...new Set([
      ...findResources(catalogue.firewalls, chosen),
      ...firewallsAppliedByLabel(config, catalogue),
    ]),
  ];
  if (!chosen.length && !applied.length) {
    const services = runsEtcd ? 'etcd and the kubelet face' : 'the kubelet faces';
    yield warning(
      'firewall-none',
      'firewalls',
      `No firewall applies, so ${services} the internet. Pick one, or apply one by label.`,
    );
  }
  if (chosen.length <= limit && applied.length > limit) {
    const message = `With those applied by label there are ${applied.length} firewalls, and Hetzner skips any beyond ${limit}. Remove some.`;
    yield warning('firewall-limit', 'firewalls', message);
  }
  // Firewalls do not filter the private interface.
  if (engine === 'rke1' && !usesPrivateAddress && applied.length) yield* checkRancherAccess(subject, applied);
  for (const firewall of applied) yield* checkExposure(subject, firewall);
}
