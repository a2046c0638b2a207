import { filtered, isDigits, isUnset, type Config } from '../driver/config';
import type { NodeLabels } from '../labels/grammar';
import { listsOf } from '../hetzner/account';
import { capacityOf } from '../model/capacity';
import type { Cluster, Pool } from '../model/cluster';
import { minorOf } from '../model/distribution';
import { rancherMinorOf } from '../model/installation';
import { AUTOSCALER_PREFIX } from '../model/size';
import type { MachinePool, Taint } from '../model/spec';
import type { World } from '../model/world';
import { liveDefaults } from './defaults';
import { configReferenceTo } from './names';

/** One pool, as someone would fill it in. What is left out is inherited, or takes its default. */
export interface PoolWish {
  name: string;
  type?: string;
  /** They differ where an autoscaler sizes the pool. */
  count?: { min: number; max: number };
  location?: string;
  labels?: NodeLabels;
  taints?: Taint[];
  isPublic?: boolean;
}

type Roles = Pick<MachinePool, 'etcdRole' | 'controlPlaneRole' | 'workerRole'>;

/** Rancher 2.13 has brought the pool's own fields for its autoscaler, and Kubernetes 1.34. */
function knowsAutoscaling({ spec }: Pick<Cluster, 'spec'>, { installation }: World): boolean {
  const rancher = rancherMinorOf(installation);
  return rancher ? rancher >= 13 : (minorOf(spec) ?? 0) >= 34;
}

export function imageConfigOf(image: string | undefined): Config {
  if (!image) return {};
  return isDigits(image) ? { imageId: image, image: '' } : { image };
}

function configOf({ type, location, isPublic }: PoolWish, shared: Config, world: World): Config {
  const isAddress = (key: string): boolean => key.startsWith('disablePublic');
  const picked: Config = {
    ...filtered(
      shared,
      (key) => isPublic === undefined || !(isAddress(key) || (key === 'firewalls' && !isPublic)),
    ),
    ...(isPublic === false && { disablePublic: true }),
    ...(location && { serverLocation: location }),
    ...(type && { serverType: type }),
  };
  const defaults = liveDefaults(picked, listsOf(world.catalogues, undefined).catalogue, world.now);
  return { ...filtered(defaults, (key) => !isUnset(defaults[key])), ...picked };
}

/** The bounds and a node's size, in the terms of each autoscaler that the cluster can have. */
function autoscalingOf(
  { min, max }: Required<PoolWish>['count'],
  config: Config,
  hasFields: boolean,
  world: World,
): MachinePool {
  const { catalogue } = listsOf(world.catalogues, undefined);
  const bounds = {
    [`${AUTOSCALER_PREFIX}min-size`]: String(min),
    [`${AUTOSCALER_PREFIX}max-size`]: String(max),
  };
  const fields = hasFields ? { autoscalingMinSize: min, autoscalingMaxSize: max } : {};
  const capacities = [{ machineDeploymentAnnotations: bounds }, fields].map(
    (pool) => capacityOf(config, catalogue, pool)?.annotations,
  );
  return { ...fields, machineDeploymentAnnotations: Object.assign(bounds, ...capacities) };
}

/** `shared` is what all of the cluster's pools have in their configs. */
export function newPool(
  cluster: Pick<Cluster, 'name' | 'spec'>,
  wish: PoolWish,
  roles: Roles,
  shared: Config,
  world: World,
): Pool {
  const { name, count = { min: 1, max: 1 }, labels, taints } = wish;
  const config = configOf(wish, shared, world);
  const spec: MachinePool = {
    name,
    quantity: count.min,
    ...roles,
    drainBeforeDelete: true,
    machineConfigRef: configReferenceTo(`${cluster.name}-${name}`),
    ...(labels && { labels }),
    ...(taints && { taints }),
    ...(count.min < count.max && autoscalingOf(count, config, knowsAutoscaling(cluster, world), world)),
  };
  return { id: name, spec, config };
}
