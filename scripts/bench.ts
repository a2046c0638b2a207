import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { launchChromium } from '../tests/browser/support/chromium';
import { checkCommand } from './bench/check';
import { clusterCommands } from './bench/clusters';
import { compare, type Result } from './bench/compare';
import { templateForm } from './bench/form';
import { poolForm } from './bench/pool';
import { runMain } from './processes';

// Usage: bench.ts [WORD]. With a word, such as template, pool, check or clusters, only the titles that begin with it run.
runMain(async () => {
  const [word = ''] = process.argv.slice(2);
  const scratch = mkdtempSync(path.join(tmpdir(), 'bench-'));
  const browser = await launchChromium();
  const results: Record<string, Result> = {};
  try {
    const all = [
      templateForm(browser),
      poolForm(browser, scratch),
      ...(await checkCommand(scratch)),
      ...clusterCommands(scratch),
    ];
    const chosen = all.filter(({ title }) => title.startsWith(word));
    if (chosen.length === 0) throw new Error('Name template, pool, check or clusters.');
    console.log(
      `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, Chromium ${browser.version()}`,
    );
    for (const comparison of chosen) results[comparison.title] = await compare(comparison);
  } finally {
    await browser.close();
    rmSync(scratch, { recursive: true });
  }
  console.table(results);
  if (Object.values(results).some(({ met }) => !met)) throw new Error('A budget was missed.');
});
