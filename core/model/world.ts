import type { Known } from '../common/known';
import type { Driver } from '../driver/schema';
import type { Catalogues } from '../hetzner/account';
import type { Installation } from './installation';
import type { Machine } from './machine';

export type Machines = Known<Machine[], 'not-asked' | 'forbidden' | 'failed'>;

export const MACHINES_NOT_ASKED: Machines = { cause: 'not-asked' };

/** All that a plan depends on besides what is stored and the draft. Each part says what it does not know. */
export interface World {
  driver: Driver;
  installation: Installation;
  /** Hetzner's lists, by account. */
  catalogues: Catalogues;
  /** Those of the cluster that is planned. */
  machines: Machines;
  /** Milliseconds since 1970. */
  now: number;
}
