import type { ClusterSpec } from '../model/spec';

type RkeConfig = NonNullable<ClusterSpec['rkeConfig']>;

/** The Dashboard's values, switched on. A drain fails on DaemonSets and emptyDir volumes unless it is told of them. */
const DRAIN = {
  enabled: true,
  deleteEmptyDirData: true,
  ignoreDaemonSets: true,
  gracePeriod: -1,
  timeout: 120,
};

export const DRAIN_KEYS = ['controlPlaneDrainOptions', 'workerDrainOptions'] as const;

/** Nodes are drained before they are deleted or upgraded, unless the cluster says otherwise. */
export function drainingOf({ machinePools, upgradeStrategy }: RkeConfig): RkeConfig {
  const options = DRAIN_KEYS.map((key) => [key, upgradeStrategy?.[key] ?? DRAIN]);
  return {
    machinePools: machinePools?.map((pool) => ({
      ...pool,
      drainBeforeDelete: pool.drainBeforeDelete ?? true,
    })),
    upgradeStrategy: {
      controlPlaneConcurrency: '1',
      workerConcurrency: '1',
      ...upgradeStrategy,
      ...Object.fromEntries(options),
    },
  };
}
