import { isDigits, isOn, textOf } from '../driver/config';
import { LIMITS } from '../hetzner/limits';
import { findResource } from '../hetzner/lookup';
import { error, warning, type Findings } from './finding';
import { gone, visibly } from './references';
import type { Subject } from './subject';

function* checkGroup(subject: Subject, key: 'autoSpread' | 'placementGroup'): Findings {
  const { config, catalogue, nodes = 0 } = subject;
  const { placementGroups } = catalogue;
  const limit = LIMITS.serversPerPlacementGroup;
  const reference = key === 'placementGroup' ? textOf(config, key) : '';
  const group = reference
    ? findResource(placementGroups, reference)
    : placementGroups?.find((row) => row.isAutoSpread);

  const isMissing = reference && placementGroups && !group;
  if (isMissing && isDigits(reference)) {
    // The driver would create a group named after the id for each node, and the second name is taken.
    yield gone('placement-gone', config, {
      key,
      noun: 'Placement group',
      reference,
      list: 'placementGroups',
    });
  } else if (isMissing) {
    const cause = `Placement group ${visibly(reference)} does not exist, so the driver creates one of that name and deletes it with its last server.`;
    yield warning('placement-new', key, cause, 'If you meant another, pick it.');
  }
  if (group && group.serverCount >= limit) {
    const cause = `Placement group ${group.name} is full: it holds ${limit} servers.`;
    yield error('placement-full', key, cause, 'Use another.', { about: [group.id] });
  }
  if (nodes > limit) {
    const cause = `This pool can reach ${nodes} servers, counting autoscaling and updates, but a placement group holds ${limit}.`;
    yield error('placement-too-small', key, cause, 'Split the pool, or use no group.', { extent: nodes });
  }
}

export function* checkPlacement(subject: Subject): Findings {
  const isNamed = textOf(subject.config, 'placementGroup') !== '';
  const isAutomatic = isOn(subject.config, 'autoSpread');
  if (isNamed && isAutomatic) {
    const cause = 'The driver refuses a placement group together with automatic spreading.';
    const hides = [...checkGroup(subject, 'placementGroup'), ...checkGroup(subject, 'autoSpread')];
    yield error('placement-conflict', 'autoSpread', cause, 'Keep one of them.', { hides });
  } else if (isNamed || isAutomatic) {
    yield* checkGroup(subject, isNamed ? 'placementGroup' : 'autoSpread');
  }
}
