// How Rancher runs rancher-machine for a stored config. Nothing here comes from core/.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { realArguments, type Config, type Engine } from '../../../sandbox/driver';
import { TOKEN } from '../../../sandbox/hetzner';

const NOISE = createHash('shake256', { outputLength: 7700 }).update('').digest('base64');

/** Stands for the script by which a node joins its cluster, and packs to the same 10.4 KB. */
export const INSTALL_SCRIPT = `# ${NOISE}\necho joins\n`;

export interface Invocation {
  create: string[];
  remove: string[];
  env: Record<string, string>;
}

function forTemplate(config: Config): Invocation {
  const flags = realArguments(config, 'rke1').flat();
  return {
    create: ['create', '-d', 'hetzner', ...flags],
    remove: ['rm', '-f', '--update-config', ...flags],
    env: {},
  };
}

/** With the cluster's cloud credential, and with the node driver's alias for `userData`, as from Rancher 2.12. */
function forPool(config: Config, folder: string): Invocation {
  function fileWith(name: string, text: string) {
    writeFileSync(join(folder, name), text.endsWith('\n') ? text : `${text}\n`);
    return join(folder, name);
  }
  const script = fileWith('install-script', `#!/bin/sh\n${INSTALL_SCRIPT}`);
  const userData = config.userData && fileWith('userData', String(config.userData));
  // The job's entry point splits each --flag=value in two.
  const flags = realArguments({ ...config, userData }, 'rke2').flat();
  return {
    create: ['create', '--driver', 'hetzner', '--custom-install-script', script, ...flags],
    remove: ['rm', '-y', '--update-config'],
    env: { HETZNER_API_TOKEN: TOKEN },
  };
}

/** The node's name follows each command. Files that Rancher mounts are written into the folder. */
export function invocationOf(config: Config, engine: Engine, folder: string): Invocation {
  return engine === 'rke1' ? forTemplate(config) : forPool(config, folder);
}
