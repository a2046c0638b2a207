import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { tempFolder, writeFiles } from '../../cli/support/releases';

/** What `systemd-analyze verify` says of these files of /etc/systemd/system. It says nothing of sound ones. */
export function judgeBySystemd(files: Record<string, string>): string {
  const folder = writeFiles(tempFolder(), files);
  const units = Object.keys(files).filter((name) => name.endsWith('.service'));
  // Without the machine's own units, their faults are not reported, and the one that every service needs is missing.
  writeFiles(folder, { 'sysinit.target': '[Unit]\n' });
  const { status, stdout, stderr } = spawnSync(
    'systemd-analyze',
    ['verify', ...units.map((name) => path.join(folder, name))],
    {
      encoding: 'utf8',
      env: { PATH: process.env.PATH, SYSTEMD_UNIT_PATH: folder },
    },
  );
  return stdout + stderr + (status === 0 ? '' : `It exited with ${status}.`);
}
