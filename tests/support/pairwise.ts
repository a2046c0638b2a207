/**
 * Few combinations among which every two values of two different factors meet.
 * Pairs that occur in no combination which `isPossible` are left out.
 */
export function pairwise(
  factors: Record<string, unknown[]>,
  isPossible = (_combination: any) => true,
): any[] {
  const all = Object.entries(factors)
    .reduce(
      (rows, [key, values]) => rows.flatMap((row) => values.map((value) => ({ ...row, [key]: value }))),
      [{}],
    )
    .filter(isPossible)
    .map((combination) => {
      const entries = Object.entries(combination).map((entry) => JSON.stringify(entry));
      return {
        combination,
        pairs: entries.flatMap((a, index) => entries.slice(index + 1).map((b) => a + b)),
      };
    });
  const open = new Set(all.flatMap(({ pairs }) => pairs));
  const chosen = [];
  while (open.size) {
    const gains = all.map(({ pairs }) => pairs.filter((pair) => open.has(pair)).length);
    const { combination, pairs } = all[gains.indexOf(Math.max(...gains))];
    chosen.push(combination);
    for (const pair of pairs) open.delete(pair);
  }
  return chosen;
}
