import { gzipSync } from 'node:zlib';
import { parse, stringify } from 'yaml';

/** Under /run, which a sealed script has to itself. Rancher's is under /usr/local. */
const INSTALL_PATH = '/run/install.sh';

/** What reaches Hetzner: a pool's cloud-init, to which Rancher has added a hostname and its install script. */
export function mergedByRancher(userData: string, installScript: string): string {
  const isScript = userData.startsWith('#!');
  if (!isScript && !userData.startsWith('#cloud-config')) throw new Error('Rancher refuses this user data.');
  const config = isScript ? {} : (parse(userData) ?? {});
  const script = isScript ? `${userData.replace(/^.*\n/, '')}\n\n${installScript}` : installScript;
  const file = {
    path: INSTALL_PATH,
    permissions: '0644',
    encoding: 'gzip+b64',
    content: gzipSync(script).toString('base64'),
  };
  const merged = {
    hostname: 'shop-servers-abcde',
    ...config,
    write_files: [...(config.write_files ?? []), file],
    runcmd: [...(config.runcmd ?? []), `sh ${INSTALL_PATH}`],
  };
  return `#cloud-config\n${stringify(merged, { version: '1.1' })}`;
}
