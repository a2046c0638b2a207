import { note, type Note } from '../../core/migrating';
import type { ClusterPlan } from '../../core/planning';
import { describeProblem } from '../audit/report';

/** What `check` will say of the cluster's manifests. */
export function notesOf({ cluster, findings }: ClusterPlan): Note[] {
  return findings.map((finding) => {
    const pool = cluster.pools.find(({ id }) => id === finding.place);
    return note(finding.severity, (pool ? `pool ${pool.spec.name}: ` : '') + describeProblem(finding));
  });
}
