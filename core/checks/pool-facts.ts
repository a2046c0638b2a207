import { capacityOf } from '../cluster/capacity';
import {
  ALIAS_REQUIREMENT,
  rancherMinorOf,
  whyNoInlineUserData,
  type Installation,
} from '../cluster/installation';
import { droppedKeysOf, PINNED_TO_OLDER_DRIVER } from '../cluster/pinned-schema';
import { describeReplacing } from '../cluster/replacement';
import { largestSize, runningSize, steadySize, survivingSize } from '../cluster/size';
import type { MachinePool } from '../cluster/spec';
import type { PoolFacts, PoolSubject } from './subject';

export function poolFactsOf(
  { pool, config, catalogue, driver, stored }: PoolSubject,
  storedPool: MachinePool | undefined,
  installation: Installation,
): PoolFacts {
  const survivors = storedPool && survivingSize(storedPool, pool);
  return {
    nodes: largestSize(pool),
    steadyNodes: steadySize(pool),
    rancherMinor: rancherMinorOf(installation),
    survivors,
    replacing: survivors && describeReplacing(survivors),
    runningNodes: stored && storedPool && runningSize(storedPool).most,
    runsEtcd: pool.etcdRole === true,
    capacity: capacityOf(config, catalogue, pool),
    whyNoInlineUserData: whyNoInlineUserData(installation),
    aliasDoubt: installation.nodeDriver ? undefined : ALIAS_REQUIREMENT,
    droppedKeys: droppedKeysOf(pool, driver.schema),
    whyDropped: `${PINNED_TO_OLDER_DRIVER} A new pool can use it.`,
  };
}
