import { exec } from 'node:child_process';
import path from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { DEFAULT_PORT, PORT_RULE, portOf } from '../cli/hosting/port';
import { readReleases } from '../cli/hosting/releases';
import { startServer } from '../cli/hosting/server';
import { DEMO_TEMPLATES, startSandbox } from '../sandbox';
import { runMain } from './processes';
import { BUILD, DIST, ROOT } from './project';

/** Serves the releases, and resolves to the newest one's Custom UI URL. */
async function serveReleases(port: number): Promise<string | undefined> {
  const [newest] = readReleases(DIST);
  if (!newest) return undefined;
  const { url } = await startServer({ releasesFolder: DIST, port, host: '127.0.0.1' }).catch((error) => {
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is in use. Set PORT to another one.`) : error;
  });
  return `${url}/${newest.version}/component.js`;
}

runMain(async () => {
  const { dev } = parseArgs({ options: { dev: { type: 'boolean' } } }).values;

  const port = process.env.PORT?.trim() ? portOf(process.env.PORT) : DEFAULT_PORT;
  if (port === undefined) throw new Error(`PORT must be ${PORT_RULE}, not "${process.env.PORT}".`);

  const uiUrl = await serveReleases(port);
  if (uiUrl) console.log(`Custom UI URL: ${uiUrl}`);
  else if (!dev) throw new Error('dist/ holds no release. To try the working tree: npm start -- --dev');

  console.log('Building the demo. The first build takes about a minute.');
  // The build's output is shown only as part of its failure.
  await promisify(exec)('npm run build', { cwd: ROOT });

  const { url } = await startSandbox({
    uiFolder: path.join(BUILD, 'app'),
    templates: DEMO_TEMPLATES,
    preloadForm: true,
    ...(dev ? { bundleFolder: path.join(BUILD, 'bundle') } : { uiUrl }),
  });
  console.log(`Demo:          ${url}`);
  if (dev) console.log('It loads build/bundle. After a change, run `npm run build:bundle` and reload.');
});
