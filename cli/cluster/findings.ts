import { poolsOf } from '../../core/cluster/spec';
import { note, type Note } from '../../core/migration/note';
import type { WholeCluster } from '../../core/recipe/whole-cluster';
import type { Target } from '../audit/audit';
import { judgeCluster } from '../audit/cluster';
import { describeProblem, type Problem } from '../audit/report';
import { Node } from '../input/node';
import { Origin } from '../input/origin';
import { fromMachineConfig } from '../input/stored';
import { machineConfigsOf } from './manifests';

/** What `check` says of the cluster's manifests. */
export function findingsOf(whole: WholeCluster, target: Target): Note[] {
  const { name, namespace, spec } = whole;
  const configs = machineConfigsOf(whole).map((object) => fromMachineConfig(new Node(object, name)));
  const origin = new Origin(new Node({ metadata: { name, namespace } }, name), 'Cluster');
  const { findings, pools } = judgeCluster(
    {
      cluster: { origin, name, namespace, spec, isReady: false, hasNodes: false },
      pools: poolsOf(spec).map((pool, index) => ({ pool, config: configs[index] })),
      facts: { name },
    },
    target,
  );
  const notesOf = (problems: Problem[], place = ''): Note[] =>
    problems.map((problem) => note(problem.severity, place + describeProblem(problem)));
  return [
    ...notesOf(findings),
    ...pools.flatMap((each) => notesOf(each.findings, `pool ${each.pool.name}: `)),
  ];
}
