import type { Catalogue } from '../hetzner/catalogue';
import type { Lack } from '../plan/preparation';
import type { NewFirewall } from '../recipe/preparation';

export interface PreparationView {
  action: string;
  /** What the button will create. */
  lines: string[];
  isPossible: boolean;
  isBusy: boolean;
  failure?: string;
  /** The input for who may use SSH and the Kubernetes API. Absent where no firewall is created. */
  administrators?: { value: string; fault?: string };
}

export interface Preparing {
  /** As typed. */
  administrators: string;
  isBusy: boolean;
  failure?: string;
}

function describeRules({ rules }: NewFirewall): string {
  const bySources = new Map<string, string[]>();
  for (const { port, source_ips: sources } of rules) {
    const from = sources.includes('0.0.0.0/0') && sources.includes('::/0') ? 'everyone' : sources.join(', ');
    bySources.set(from, [...(bySources.get(from) ?? []), port]);
  }
  const parts = [...bySources].map(([from, ports]) => `TCP ${ports.join(' and ')} from ${from}`);
  return parts.length ? `admits only ${parts.join(', and ')}` : 'admits nothing from the internet';
}

function linesOf(
  { network, firewall, obstacle, staysOpen }: Lack,
  { networks, firewalls }: Catalogue,
): string[] {
  if (obstacle) return [obstacle];
  const exists = (noun: string, name: string): string =>
    `${noun} ${name} exists. It is attached if it was created for this cluster.`;
  const lines: string[] = [];
  if (network) {
    const { name, ip_range: range, subnets } = network;
    const isThere = networks?.some((each) => each.name === name);
    lines.push(
      isThere
        ? exists('Network', name)
        : `Network ${name}: ${range}, in ${subnets[0].network_zone}, the zone of the first pool's location.`,
    );
  }
  if (firewall) {
    const isThere = firewalls?.some((each) => each.name === firewall.name);
    lines.push(
      isThere ? exists('Firewall', firewall.name) : `Firewall ${firewall.name}: ${describeRules(firewall)}.`,
    );
  }
  if (staysOpen) lines.push('No firewall: it would cut off nodes that talk over their public addresses.');
  return lines;
}

export function preparationViewOf(
  lack: Lack,
  { administrators, isBusy, failure }: Preparing,
  catalogue: Catalogue,
): PreparationView {
  const { needsNetwork, needsFirewall, obstacle, fault } = lack;
  return {
    action: `Create ${[needsNetwork && 'Network', needsFirewall && 'Firewall'].filter(Boolean).join(' and ')}`,
    lines: linesOf(lack, catalogue),
    isPossible: !obstacle && !fault,
    isBusy,
    failure,
    administrators: needsFirewall ? { value: administrators, fault } : undefined,
  };
}
