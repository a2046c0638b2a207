import type { Problems, Subject } from '../checks/problem';
import { hasSameEffect, isUnset } from '../driver/config';
import type { DriverSchema } from '../driver/schema';
import type { MachinePool } from './cluster';
import { error, warning } from './problem';

export const NOT_PINNED =
  'This pool was created under an older driver, so Rancher drops the option. A new pool can use it.';

/** The installed driver's fields that Rancher drops for this pool. None until Rancher has pinned a schema. */
export function unpinnedKeys({ dynamicSchemaSpec = '' }: MachinePool, schema: DriverSchema): string[] {
  try {
    const pinned = Object.keys(JSON.parse(dynamicSchemaSpec).resourceFields);
    return Object.keys(schema).filter((key) => !pinned.includes(key));
  } catch {
    return [];
  }
}

export function* checkPinnedSchema({ config, driver }: Subject, unpinned: readonly string[]): Problems {
  for (const key of unpinned) {
    // Kubernetes fills in the defaults of a newer driver's fields. Nobody asked for those.
    if (isUnset(config[key]) || hasSameEffect(config[key], driver.schema[key]?.default)) continue;
    yield key === 'userDataFromFile'
      ? error('field-not-pinned', key, `Without ${key}, new servers cannot join the cluster. ${NOT_PINNED}`)
      : warning('field-not-pinned', key, `${key} has no effect. ${NOT_PINNED}`);
  }
}
