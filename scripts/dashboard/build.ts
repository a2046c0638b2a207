import { runMain } from '../processes';
import { buildHost, NEWEST_HOST } from './hosts';
import { buildPlugin } from './plugin';
import { BUILT_PLUGIN } from './prepare';

// Usage: build.ts [extension | RELEASE]. Without an argument, it builds the newest host.
runMain(() => {
  const [target = NEWEST_HOST] = process.argv.slice(2);
  return target === 'extension' ? buildPlugin(BUILT_PLUGIN) : buildHost(target);
});
