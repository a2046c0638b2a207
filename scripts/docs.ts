import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { referencePages } from './docs/reference';
import { runMain } from './processes';
import { ROOT } from './project';

runMain(async () => {
  for (const [name, text] of Object.entries(referencePages())) await writeFile(path.join(ROOT, name), text);
});
