import type { PoolChange } from '../../core/planning';
import { clusterIdentityOf, endOf, identityOf, problemOf } from '../audit/json-report';
import { block } from '../audit/report';
import { markdownOf } from '../output/markdown';
import { coloured, jsonList, printable, printableJson } from '../output/text';
import type { ClusterDiff } from './clusters';
import type { ObjectDiff } from './objects';
import { sectionsOf, summaryOf } from './outline';
import { clusterPriceOf, poolPriceOf, totalPriceOf } from './prices';
import { hasChanges, shownOf, totalNodes, type Report } from './report';

export function* asText(report: Report): Iterable<string> {
  for (const { title, lines } of sectionsOf(report)) {
    const texts = lines.flatMap(({ severity, text, details = [] }) => [
      (severity ? `${coloured(severity)}: ` : '') + printable(text),
      ...details.map((detail) => `  ${printable(detail)}`),
    ]);
    yield `${block(title, texts)}\n`;
  }
  yield `${summaryOf(report).join('\n')}\n`;
}

/** The summary comes first, where a reviewer sees it. */
export function* asMarkdown(report: Report): Iterable<string> {
  yield `### Plan for the Hetzner clusters\n\n${summaryOf(report).map(markdownOf).join('\n')}\n`;
  for (const { title, lines } of sectionsOf(report)) {
    const items = lines.flatMap(({ severity, text, details = [] }) => [
      `- ${severity ? `**${severity}:** ` : ''}${markdownOf(text)}\n`,
      ...details.map((detail) => `  - ${markdownOf(detail)}\n`),
    ]);
    yield `\n#### ${markdownOf(title)}\n\n${items.join('')}`;
  }
}

function poolOf(diff: ClusterDiff, pool: PoolChange, { disclosure }: Report): object {
  const { name, action, sizes, added, removed, replaced, causes, inPlace, after } = pool;
  const [before, later] = [sizes.before, sizes.after].map(({ least, most }) => ({ min: least, max: most }));
  return {
    name,
    action,
    size: { before, after: later },
    added,
    removed,
    replaced,
    keys: causes.map((change) => shownOf(change, after?.config, disclosure)),
    inPlace,
    price: poolPriceOf(diff, pool) ?? null,
    hasOlderError: diff.failingPools.includes(name),
  };
}

function clusterOf(diff: ClusterDiff, report: Report): object {
  const { cluster, action = null, version, inPlace, findings, gaps } = diff;
  return {
    ...clusterIdentityOf(cluster),
    action,
    version: version ? { before: version.from, after: version.to } : null,
    pools: diff.pools.map((pool) => poolOf(diff, pool, report)),
    inPlace,
    price: clusterPriceOf(diff) ?? null,
    problems: findings.map((finding) => ({
      pool: cluster.pools.find(({ id }) => id === finding.place)?.spec.name,
      ...problemOf(finding),
    })),
    unchecked: gaps,
  };
}

function objectOf(
  { origin, name, id, action, stored, keys, inPlace, findings, gaps }: ObjectDiff,
  report: Report,
): object {
  return {
    name,
    ...identityOf(origin, id),
    action: action ?? null,
    keys: keys.map((change) => shownOf(change, stored?.config, report.disclosure)),
    inPlace,
    problems: findings.map(problemOf),
    unchecked: gaps,
  };
}

export function* asJson(report: Report): Iterable<string> {
  const nodes = Object.fromEntries(
    (['added', 'removed', 'replaced'] as const).map((fate) => [fate, totalNodes(report, fate)]),
  );
  const totals = { changed: hasChanges(report), nodes, price: totalPriceOf(report.clusters) ?? null };
  yield `${printableJson(totals).slice(0, -1)},\n`;
  yield* jsonList('clusters', report.clusters, (diff) => clusterOf(diff, report));
  yield ',\n';
  yield* jsonList('templates', report.configs, (diff) => objectOf(diff, report));
  yield ',\n';
  yield* jsonList('drivers', report.drivers, (diff) => objectOf(diff, report));
  yield endOf(report.gaps, report.basis);
}
