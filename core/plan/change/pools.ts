import { isEqual } from '../../common/difference';
import type { DriverSchema } from '../../driver/schema';
import type { Cluster, Pool } from '../../model/cluster';
import { droppedKeysOf } from '../../model/pinned-schema';
import { autoscalingOf, runningSize, type NodeCount } from '../../model/size';
import type { MachinePool } from '../../model/spec';
import { configChangesOf, poolPathsBetween, type KeyChange } from './differences';

export type Action = 'create' | 'update' | 'delete';

/** What happens to one pool's nodes. Where an autoscaler decides, the counts are the most that there can be. */
export interface PoolChange {
  name: string;
  action: Action;
  before?: Pool;
  after?: Pool;
  sizes: { before: NodeCount; after: NodeCount };
  added: number;
  removed: number;
  replaced: number;
  /** The keys of its machine config. Rancher names its machine template after a hash of them, so each replaces every node. */
  causes: KeyChange[];
  /** The keys of its entry in the cluster, which replace none. */
  inPlace: string[];
}

const NONE: NodeCount = { least: 0, most: 0 };

/** Where only the running side has a quantity, that is the autoscaler's doing, and it stays as far as the bounds let it. */
function sizesOf(
  before: MachinePool | undefined,
  after: MachinePool | undefined,
  isAfterRunning: boolean,
): PoolChange['sizes'] {
  const sizes = { before: before ? runningSize(before) : NONE, after: after ? runningSize(after) : NONE };
  if (isAfterRunning && before && after && before.quantity === undefined && autoscalingOf(before))
    return { ...sizes, before: sizes.after };
  const bounds = after && after.quantity === undefined && autoscalingOf(after);
  if (!bounds || before?.quantity === undefined) return sizes;
  const count = Math.min(Math.max(sizes.before.most, bounds.min), bounds.max);
  return { ...sizes, after: { least: count, most: count } };
}

function causesOf(before: Pool, after: Pool, schema: DriverSchema): KeyChange[] {
  if (!before.config || !after.config) return [];
  // Rancher keeps the pinned schema where a file has none.
  const dropped = droppedKeysOf(after.spec.dynamicSchemaSpec ? after.spec : before.spec, schema);
  return configChangesOf(before.config, after.config, schema).filter(({ key }) => !dropped.includes(key));
}

function changeOf(
  name: string,
  before: Pool | undefined,
  after: Pool | undefined,
  schema: DriverSchema,
  isAfterRunning: boolean,
): PoolChange {
  const sizes = sizesOf(before?.spec, after?.spec, isAfterRunning);
  const [from, to] = [sizes.before.most, sizes.after.most];
  const causes = before && after ? causesOf(before, after, schema) : [];
  return {
    name,
    action: !before ? 'create' : after ? 'update' : 'delete',
    before,
    after,
    sizes,
    added: Math.max(0, to - from),
    removed: Math.max(0, from - to),
    replaced: causes.length ? Math.min(from, to) : 0,
    causes,
    inPlace: before && after ? poolPathsBetween(before.spec, after.spec) : [],
  };
}

function poolsByName(cluster?: Cluster): Map<string, Pool> {
  return new Map(cluster?.pools.map((pool) => [pool.spec.name ?? '', pool]));
}

/** Every pool of either side. Rancher knows a pool only by its name, so a renamed one is deleted and created. */
export function poolChangesOf(
  stored: Cluster | undefined,
  wanted: Cluster | undefined,
  schema: DriverSchema,
): PoolChange[] {
  const [before, after] = [poolsByName(stored), poolsByName(wanted)];
  const names = new Set([...after.keys(), ...before.keys()]);
  return [...names].map((name) =>
    changeOf(name, before.get(name), after.get(name), schema, wanted?.status !== undefined),
  );
}

export function isChanged({ action, sizes, causes, inPlace }: PoolChange): boolean {
  return (
    action !== 'update' || causes.length > 0 || inPlace.length > 0 || !isEqual(sizes.before, sizes.after)
  );
}
