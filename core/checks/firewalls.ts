import { addressingOf } from '../driver/addressing';
import { listOf, textOf } from '../driver/config';
import type { Firewall, InboundRule } from '../hetzner/catalogue';
import { LIMITS } from '../hetzner/limits';
import { findResources } from '../hetzner/lookup';
import { firewallsAppliedByLabel } from '../labels/selection';
import { error, warning, type Findings } from './finding';
import type { Subject } from './subject';

const DOCKER_PORT = 2376;

const INNER_SERVICES = [
  { name: 'etcd', protocol: 'tcp', ports: [2379, 2380] },
  { name: 'the kubelet', protocol: 'tcp', ports: [10250] },
  { name: 'the overlay network', protocol: 'udp', ports: [4789, 8472] },
];

function admits(rule: InboundRule, protocol: string, port: number): boolean {
  return rule.protocol === protocol && rule.firstPort <= port && port <= rule.lastPort;
}

function* checkRancherAccess({ config }: Subject, firewalls: Firewall[]): Findings {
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
  const cause = `No firewall rule admits ${ports}, so Rancher cannot set nodes up.`;
  yield warning('firewall-blocks-rancher', 'firewalls', cause, "Add a rule for Rancher's address.");
}

function* checkExposure({ runsEtcd = true }: Subject, { id, name, inbound }: Firewall): Findings {
  const open = inbound.filter(({ sources }) => sources.some((source) => source.endsWith('/0')));
  const exposed = INNER_SERVICES.filter((service) => runsEtcd || service.name !== 'etcd').filter(
    ({ protocol, ports }) => open.some((rule) => ports.some((port) => admits(rule, protocol, port))),
  );
  if (!exposed.length) return;
  const services = exposed.map((service) => `${service.name} (${service.ports.join(', ')})`).join(', ');
  const cause = `Firewall ${name} opens ${services} to everyone.`;
  const wayOut = "Limit those rules to the cluster's addresses.";
  yield warning('firewall-exposes', 'firewalls', cause, wayOut, { about: [id] });
}

export function* checkFirewalls(subject: Subject): Findings {
  const { config, catalogue, engine, runsEtcd = true } = subject;
  const { hasPublicAddress, usesPrivateAddress } = addressingOf(config);
  const chosen = listOf(config, 'firewalls');
  const limit = LIMITS.firewallsPerServer;
  if (chosen.length > limit) {
    const cause = `${chosen.length} firewalls are chosen, but a server takes ${limit}.`;
    yield error('firewall-limit', 'firewalls', cause, 'Remove some.', { extent: chosen.length });
  }
  if (!hasPublicAddress && chosen.length) {
    const cause = 'Hetzner refuses firewalls on a server without a public address.';
    const repair = { label: 'Remove them', patch: { firewalls: [] } };
    yield error('firewall-private-only', 'firewalls', cause, 'Remove them.', {
      extent: chosen.length,
      repair,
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
    const cause = `No firewall applies, so ${services} the internet.`;
    yield warning('firewall-none', 'firewalls', cause, 'Pick one, or apply one by label.');
  }
  if (chosen.length <= limit && applied.length > limit) {
    const cause = `With those applied by label there are ${applied.length} firewalls, and Hetzner skips any beyond ${limit}.`;
    yield warning('firewall-limit', 'firewalls', cause, 'Remove some.');
  }
  // Firewalls do not filter the private interface.
  if (engine === 'rke1' && !usesPrivateAddress && applied.length) yield* checkRancherAccess(subject, applied);
  for (const firewall of applied) yield* checkExposure(subject, firewall);
}
