import { cpus } from 'node:os';
import { benchCheck } from './bench/check';
import { benchForm } from './bench/form';
import { benchPool } from './bench/pool';
import { benchTab } from './bench/tab';
import { runMain } from './processes';

const BENCHMARKS = { form: benchForm, pool: benchPool, tab: benchTab, check: benchCheck };

// `npm run bench -- form` runs only the named ones.
runMain(async () => {
  const names = process.argv.slice(2);
  const chosen = Object.entries(BENCHMARKS).filter(([name]) => !names.length || names.includes(name));
  if (chosen.length < names.length)
    throw new Error(`The benchmarks are: ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
  for (const [, run] of chosen) await run();
});
