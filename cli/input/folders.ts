import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';

const MANIFEST_NAME = /\.(ya?ml|json)$/i;

/** What a search of folders passed over. */
export interface Passed {
  files: number;
  /** Their templates are no YAML until Helm has filled them in. */
  charts: string[];
}

/** The YAML and JSON files under a folder, by name. Links to folders are not followed, since they can loop. */
export function* filesIn(folder: string, passed: Passed, searched: Set<string>): Iterable<string> {
  if (searched.has(path.resolve(folder))) return;
  searched.add(path.resolve(folder));
  const entries = readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const isChart = entries.some(({ name }) => name === 'Chart.yaml');
  for (const entry of entries) {
    const file = path.join(folder, entry.name);
    if (isChart && entry.name === 'templates') passed.charts.push(folder);
    else if (entry.isDirectory()) yield* filesIn(file, passed, searched);
    else if (MANIFEST_NAME.test(file) && statSync(file, { throwIfNoEntry: false })?.isFile()) yield file;
    else passed.files++;
  }
}
