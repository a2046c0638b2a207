import path from 'node:path';
import { parseArgs } from 'node:util';
import { runMain } from './processes';
import { DIST } from './project';
import { buildRelease } from './releases/contents';
import { PINS } from './releases/pins';
import { writeRelease } from './releases/write';

// `--out FOLDER` writes FOLDER/<version> and publishes nothing, so that builds can be compared.
runMain(async () => {
  const { out } = parseArgs({ options: { out: { type: 'string' } } }).values;
  const folder = out === undefined ? DIST : path.resolve(out);
  console.log(`Wrote ${await writeRelease(buildRelease, folder, folder === DIST ? PINS : undefined)}`);
});
