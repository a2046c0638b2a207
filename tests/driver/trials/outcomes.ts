// The table of what the real driver did, by which `test:outcomes` judges the rules without the programs.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'yaml';
import { titleOf, type Result, type Trial } from './trials';

const FILE = resolve(__dirname, '../../fixtures/driver-outcomes.yaml');

const HEADER = `# What rancher-machine and each driver did with a sound config and one change to it.
# \`npm run test:driver -- --record\` writes this file, and docs/testing.md explains it.
`;

/** By release, and then by the trial's title. */
export type Outcomes = Map<string, Map<string, Result>>;

const KINDS = { template: 'rke1', pool: 'rke2' } as const;

/** Such as "2.1.0 to 3.3.0, 5.0.2", where a span follows the order of the table's releases. */
function spansOf(chosen: string[], releases: string[]): string {
  const spans: string[][] = [];
  for (const [at, release] of releases.entries()) {
    if (!chosen.includes(release)) continue;
    if (chosen.includes(releases[at - 1])) spans.at(-1)[1] = release;
    else spans.push([release]);
  }
  return spans.map((span) => span.join(' to ')).join(', ');
}

function releasesIn(spans: string, releases: string[]): string[] {
  return spans.split(', ').flatMap((span) => {
    const [first, last = first] = span.split(' to ');
    return releases.slice(releases.indexOf(first), releases.indexOf(last) + 1);
  });
}

export function readOutcomes(): Outcomes {
  const { releases, rows } = parse(readFileSync(FILE, 'utf8'));
  const outcomes: Outcomes = new Map(releases.map((release) => [release, new Map()]));
  for (const [change, byKind] of rows) {
    for (const [kind, engine] of Object.entries(KINDS)) {
      const trial = { engine, change };
      for (const [outcome, spans] of Object.entries<string>(byKind[kind] ?? {})) {
        for (const release of releasesIn(spans, releases))
          outcomes.get(release).set(titleOf(trial), { trial, outcome });
      }
    }
  }
  return outcomes;
}

export function writeOutcomes(outcomes: Outcomes, trials: Trial[]): void {
  const releases = [...outcomes.keys()];
  function cellOf(trial: Trial): string {
    const outcomeOn = (release: string) => outcomes.get(release).get(titleOf(trial))?.outcome;
    const entries = [...new Set(releases.map(outcomeOn))].filter(Boolean).map((outcome) => {
      const chosen = releases.filter((release) => outcomeOn(release) === outcome);
      return `${outcome}: "${spansOf(chosen, releases)}"`;
    });
    return entries.join(', ');
  }
  // A byte-order mark would not show.
  const textOf = (change: object) => JSON.stringify(change).replaceAll('\ufeff', '\\ufeff');
  const rows = [...new Map(trials.map(({ change }) => [textOf(change), change]))].map(([text, change]) => {
    const cells = Object.entries(KINDS).map(([kind, engine]) => [kind, cellOf({ engine, change })]);
    return `- [${text}, {${cells
      .filter(([, cell]) => cell)
      .map(([kind, cell]) => `${kind}: {${cell}}`)
      .join(', ')}}]\n`;
  });
  writeFileSync(FILE, `${HEADER}releases: ${JSON.stringify(releases)}\nrows:\n${rows.join('')}`);
}
