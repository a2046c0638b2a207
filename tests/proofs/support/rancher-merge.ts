import { gzipSync } from 'node:zlib';
import { parse, stringify } from 'yaml';

export const INSTALL_PATH = '/usr/local/custom_script/install.sh';

/**
 * What reaches Hetzner: a pool's cloud-init, to which Rancher has added a hostname and its install script.
 * `npm run test:driver` holds this imitation to the real rancher-machine.
 */
export function mergedByRancher(
  userData: string,
  installScript: string,
  hostname = 'shop-servers-abcde',
): string {
  const isScript = userData.startsWith('#!');
  if (userData && !isScript && !userData.startsWith('#cloud-config'))
    throw new Error('Rancher refuses this user data.');
  // Rancher ends the text with a line break before it writes it to a file.
  const own = userData.endsWith('\n') ? userData : `${userData}\n`;
  const config = isScript ? {} : (parse(own) ?? {});
  const script = isScript ? `${own.replace(/^.*\n/, '')}\n\n${installScript}` : installScript;
  const file = {
    path: INSTALL_PATH,
    permissions: '0644',
    encoding: 'gzip+b64',
    content: gzipSync(script).toString('base64'),
  };
  const merged = {
    hostname,
    ...config,
    write_files: [...(config.write_files ?? []), file],
    runcmd: [...(config.runcmd ?? []), `sh ${INSTALL_PATH}`],
  };
  return `#cloud-config\n${stringify(merged, { version: '1.1' })}`;
}
