import type { Price } from '../../hetzner/prices';
import type { Server } from '../../hetzner/servers';
import type { Subject } from '../../rules/subject';
import { isNew, type Pair, type Stray } from './pairing';

export interface Placed extends Pair {
  /** Done once its server is found, or its project has been read, so that a lack of one means something. */
  lookup: 'loading' | 'failed' | 'done';
}

/** A cluster's machines beside Hetzner's servers, at one moment. */
export interface Situation {
  pairs: Placed[];
  strays: Stray[];
  costOf(server: Server): Price | undefined;
  /** Undefined for a pool that has been removed, or whose config is not at hand. */
  subjectOf(pool: string): Subject | undefined;
  now: number;
}

/** Between a machine's start and its server's, or the other way round at its end. */
export function isInTransit({ machine }: Pair, now: number): boolean {
  return machine.isDeleting || (!machine.hasJoined && isNew(machine, now));
}
