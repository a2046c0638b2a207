import { PINNED_TO_OLDER_DRIVER } from '../model/pinned-schema';
import { hasSameEffect, isUnset } from '../driver/config';
import { quotedTitleOf } from '../driver/titles';
import { error, warning, type Findings } from '../model/finding';
import { CANNOT_JOIN, USE_A_NEW_POOL } from './pool-config';
import type { Subject } from './subject';

export function* checkPinnedSchema({ config, driver, engine, droppedKeys = [] }: Subject): Findings {
  for (const key of droppedKeys) {
    // Kubernetes fills in the defaults of a newer driver's fields. Nobody asked for those.
    if (isUnset(config[key]) || hasSameEffect(config[key], driver.schema[key]?.default)) continue;
    const title = quotedTitleOf(key, engine);
    if (key === 'userDataFromFile') {
      const cause = `${title} has no effect, so ${CANNOT_JOIN}. ${PINNED_TO_OLDER_DRIVER}`;
      yield error('field-not-pinned', key, cause, USE_A_NEW_POOL);
    } else {
      const cause = `${title} has no effect. ${PINNED_TO_OLDER_DRIVER}`;
      yield warning('field-not-pinned', key, cause, 'A new pool can use it.');
    }
  }
}
