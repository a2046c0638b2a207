import type { Repairer } from '../../core/edit/repairs';
import type { StoredCluster } from '../input/cluster';
import { isMapping } from '../input/node';
import type { Edit, Plan } from './plan';
import { mayHoldToken } from './tokens';

/** The values that a merge patch sets. */
function leavesOf(value: unknown, from: unknown, path: string[]): Omit<Edit, 'finding'>[] {
  if (!isMapping(value) || !isMapping(from)) return [{ path, from, value }];
  return Object.entries(value).flatMap(([key, each]) => leavesOf(each, from[key], [...path, key]));
}

/** The edits of a cluster's spec. */
export function specEdits(
  { spec }: StoredCluster,
  repairer: Repairer,
): Pick<Plan, 'edits' | 'expected' | 'withheld'> {
  const findings = repairer.ofSpec();
  const withheld = findings.filter(({ repair }) => mayHoldToken(repair?.specPatch));
  const edits = findings
    .filter((finding) => !withheld.includes(finding))
    .flatMap((finding) =>
      leavesOf(finding.repair?.specPatch, spec, ['spec']).map((leaf) => ({ ...leaf, finding })),
    );
  return { edits, expected: edits.map(({ path, from }) => ({ path, value: from })), withheld };
}
