import { explainMissingField } from '../driver/compatibility';
import { listOf, type Config } from '../driver/config';
import { hasField } from '../driver/schema';
import {
  formatLabel,
  isReservedByHetzner,
  labelFault,
  labelMapOf,
  labelsOf,
  parseLabel,
} from '../labels/grammar';
import { mirrorable, missingFromServers, withLabels } from '../labels/mirror';
import { loadBalancerSelections } from '../labels/selection';
import { error, warning, type Problems, type Subject } from './problem';
import { removal } from './repairs';

export const LABEL_FIELDS = ['serverLabel', 'keyLabel'];

function* checkEntries(config: Config, key: string, noun: string): Problems {
  const entries = listOf(config, key);
  const winners = labelMapOf(entries);
  for (const entry of new Set(entries)) {
    const label = parseLabel(entry);
    const fault = label ? labelFault(label) : 'it must be key=value';
    if (!entry.trim()) {
      yield error(
        'label-blank',
        key,
        `A blank entry in ${key} fails every node. Remove it.`,
        removal(config, key, entry),
      );
    } else if (!label || fault) {
      yield error('label-malformed', key, `${noun} "${entry}" is malformed: ${fault}.`);
    } else if (key === 'serverLabel' && isReservedByHetzner(label.key)) {
      const message = `${noun} "${entry}" has a key that Hetzner reserves. Remove it.`;
      yield error('label-reserved', key, message, removal(config, key, entry));
    } else if (winners.get(label.key) !== label.value) {
      yield warning(
        'label-repeated',
        key,
        `${noun} ${label.key} has several values, and only one counts. Keep one.`,
      );
    }
  }
}

export function* checkHetznerLabels({ config }: Subject): Problems {
  yield* checkEntries(config, 'serverLabel', 'Server label');
  yield* checkEntries(config, 'keyLabel', 'Key label');
}

export function* checkNodeLabels({ config, driver, nodeLabels = {} }: Subject): Problems {
  for (const label of labelsOf(nodeLabels)) {
    const fault = labelFault(label);
    if (fault) {
      yield error('label-malformed', 'labels', `Label "${formatLabel(label)}" is malformed: ${fault}.`);
    } else if (isReservedByHetzner(label.key)) {
      const message = `Label ${label.key} stays on the Kubernetes nodes only, because Hetzner reserves its key. Use another key to select servers.`;
      yield warning('label-node-only', 'labels', message);
    }
  }

  if (!hasField(driver.schema, 'serverLabel')) {
    const message = `Labels reach the Kubernetes nodes, but not the Hetzner servers. ${explainMissingField(driver, 'serverLabel')}`;
    if (mirrorable(nodeLabels).length) yield warning('label-unsupported', 'labels', message);
    return;
  }
  const entries = listOf(config, 'serverLabel');
  const missing = missingFromServers(nodeLabels, entries);
  if (missing.length) {
    const message = `These labels are on the Kubernetes nodes but not on the servers: ${missing.map(formatLabel).join(', ')}. Copy them if a load balancer should select by them.`;
    const repair = { label: 'Copy to the servers', patch: { serverLabel: withLabels(entries, missing) } };
    yield warning('label-not-on-servers', 'labels', message, repair);
  }
}

export function* checkLoadBalancers({ config, stored, catalogue }: Subject): Problems {
  if (!stored) return;
  const current = loadBalancerSelections(config, catalogue);
  const reported = new Set<string>();
  for (const [index, { id, name, selector, verdict }] of loadBalancerSelections(
    stored,
    catalogue,
  ).entries()) {
    const stays = current.some((other) => other.id === id && other.verdict === 'selects');
    if (verdict !== 'selects' || stays || reported.has(id)) continue;
    reported.add(id);
    const message = `New nodes will no longer join load balancer ${name} (${selector}), because ${current[index]?.reason}. Undo that change, or update the load balancer.`;
    yield warning('load-balancer-lost', 'serverLabel', message);
  }
}
