import { differenceOf, valueAlong } from '../../core/facts';
import type { ClusterResult } from '../audit/cluster';
import type { Patch } from './patch';
import { mayHoldToken } from './tokens';

/** The edits of a cluster's spec. */
export function specEdits({
  cluster: { spec },
  findings,
}: ClusterResult): Pick<Patch, 'edits' | 'expected' | 'withheld'> {
  const safe = findings.filter(({ repair }) => repair?.isSafe && repair.specPatch);
  const withheld = safe.filter(({ repair }) => mayHoldToken(repair?.specPatch));
  const edits = safe
    .filter((finding) => !withheld.includes(finding))
    .flatMap((finding) =>
      differenceOf({}, finding.repair?.specPatch).map(({ path, to }) => ({
        path: ['spec', ...path],
        from: valueAlong(spec, path),
        value: to,
        finding,
      })),
    );
  return { edits, expected: edits.map(({ path, from }) => ({ path, value: from })), withheld };
}
