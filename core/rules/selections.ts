import { addressingOf } from '../driver/addressing';
import { listOf } from '../driver/config';
import { firewallsAppliedByLabel, firewallSelections, loadBalancerSelections } from '../labels/selection';
import { warning, type Findings } from '../model/finding';
import { appliedFirewalls } from './firewalls';
import type { Need } from './rule';
import type { Subject } from './subject';

export function selectionNeeds({ config, stored }: Subject): Need[] {
  const mayLose = stored && stored !== config && listOf(stored, 'serverLabel').length > 0;
  return mayLose ? [{ field: 'serverLabel', part: 'loadBalancers' }] : [];
}

/** What selects the stored config's servers by label, and would not select those of the edited one. */
export function* checkSelections(subject: Subject): Findings {
  const { config, stored, catalogue, engine } = subject;
  if (!stored || stored === config) return;

  const before = loadBalancerSelections(stored, catalogue, engine);
  const after = loadBalancerSelections(config, catalogue, engine);
  for (const [index, { id, name, selector, verdict }] of before.entries()) {
    const stays = after.some((other) => other.id === id && other.verdict === 'selects');
    if (verdict !== 'selects' || stays) continue;
    const cause = `New nodes will no longer join load balancer ${name} (${selector}), because ${after[index]?.reason}.`;
    const wayOut = 'Undo that change, or update the load balancer.';
    yield warning('load-balancer-lost', 'serverLabel', cause, wayOut, { about: [id] });
  }

  if (!addressingOf(config).hasPublicAddress) return;
  const kept = appliedFirewalls(subject);
  for (const firewall of firewallsAppliedByLabel(stored, catalogue, engine)) {
    if (kept.includes(firewall)) continue;
    const [{ selector, reason } = {}] = firewallSelections(config, { firewalls: [firewall] }, engine);
    const cause = `Firewall ${firewall.name} (${selector}) will no longer apply to new nodes, because ${reason}.`;
    const wayOut = 'Undo that change, or pick the firewall under Firewalls.';
    yield warning('firewall-lost', 'serverLabel', cause, wayOut, { about: [firewall.id] });
  }
}
