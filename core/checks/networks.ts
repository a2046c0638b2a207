import { listOf } from '../driver/config';
import { LIMITS } from '../hetzner/limits';
import { locationOf, networksOf } from '../hetzner/lookup';
import { rangesOverlap } from '../hetzner/ranges';
import { error, type Problems, type Subject } from './problem';

export function* checkNetworks({ config, catalogue }: Subject): Problems {
  const count = listOf(config, 'networks').length;
  if (count > LIMITS.networksPerServer) {
    const message = `${count} networks are chosen, but a server can join ${LIMITS.networksPerServer}. Remove some.`;
    yield error('network-limit', 'networks', message);
  }

  const location = locationOf(config, catalogue);
  const networks = networksOf(config, catalogue);
  for (const [index, { name, zones, range, attachedCount }] of networks.entries()) {
    if (location && !zones.includes(location.zone)) {
      const message = `Network ${name} has no subnet in ${location.zone}, the zone of ${location.name}. Add one, or pick another network or location.`;
      yield error('network-zone', 'networks', message);
    }
    if (attachedCount >= LIMITS.resourcesPerNetwork) {
      const message = `Network ${name} is full: it holds ${LIMITS.resourcesPerNetwork} resources. Pick another.`;
      yield error('network-full', 'networks', message);
    }
    const other = networks.slice(0, index).find((earlier) => rangesOverlap(earlier.range, range));
    if (other) {
      const message = `Networks ${other.name} (${other.range}) and ${name} (${range}) overlap. Remove one.`;
      yield error('network-overlap', 'networks', message);
    }
  }
}
