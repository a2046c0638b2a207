import { isDigits, isOn, textOf } from '../driver/config';
import { LIMITS } from '../hetzner/limits';
import { findResource } from '../hetzner/lookup';
import { error, warning, type Problems, type Subject } from './problem';
import { gone } from './references';

export function* checkPlacement({ config, catalogue: { placementGroups }, nodes = 0 }: Subject): Problems {
  const reference = textOf(config, 'placementGroup');
  const autoSpread = isOn(config, 'autoSpread');
  if (reference && autoSpread) {
    const message =
      'The driver refuses a placement group together with automatic spreading. Keep one of them.';
    yield error('placement-conflict', 'autoSpread', message);
    return;
  }
  if (!reference && !autoSpread) return;

  const field = autoSpread ? 'autoSpread' : 'placementGroup';
  const limit = LIMITS.serversPerPlacementGroup;
  const group = autoSpread
    ? placementGroups?.find((row) => row.isAutoSpread)
    : findResource(placementGroups, reference);
  const isMissing = reference && placementGroups && !group;
  if (isMissing && isDigits(reference)) {
    // The driver would create a group named after the id for each node, and the second name is taken.
    yield gone('placement-gone', config, field, 'Placement group', reference);
  } else if (isMissing) {
    const message = `Placement group ${reference} does not exist, so the driver creates one of that name and deletes it with its last server. If you meant another, pick it.`;
    yield warning('placement-new', field, message);
  }
  if (group && group.serverCount >= limit) {
    yield error(
      'placement-full',
      field,
      `Placement group ${group.name} is full: it holds ${limit} servers. Use another.`,
    );
  }
  if (nodes > limit) {
    const message = `This pool can reach ${nodes} servers, counting autoscaling and updates, but a placement group holds ${limit}. Split the pool, or use no group.`;
    yield error('placement-too-small', field, message);
  }
}
