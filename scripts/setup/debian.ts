import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { runQuietly } from '../processes';
import { TOOLS, TOOLS_BIN } from './tools-folder';

// Packages are unpacked, never installed: cloud-init's services would take over the machine's next boot.

export interface DebianProgram {
  debian: string[];
  /** Where the first package has the program. */
  file: string;
  /** Where the file is not simply run: the command, in which "$file" names it. */
  command?: string;
}

const UNPACKED = join(TOOLS, 'debian');
const APT = join(TOOLS, 'apt');
const ARCHIVES = join(APT, 'archives');

/** A browser that finds no font at all stops. */
const FONT_SETTINGS = `<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
`;

/** With lists and a cache of its own, apt runs as any user. */
function apt(...args: string[]): Promise<void> {
  const options = [
    `Dir::State::Lists=${join(APT, 'lists')}`,
    `Dir::Cache=${APT}`,
    'Debug::NoLocking=true',
    `APT::Sandbox::User=${userInfo().username}`,
  ];
  return runQuietly('apt-get', ['-qq', ...options.flatMap((option) => ['-o', option]), ...args], TOOLS);
}

function launcherOf({ file, command = '"$file"' }: DebianProgram): string {
  return `#!/bin/sh
root="\${0%/*}/../debian"
file="$root/${file}"
arch="$(uname -m)-linux-gnu"
export LD_LIBRARY_PATH="$root/usr/lib/$arch:$root/lib/$arch:$root/usr/lib/$arch/pulseaudio:$root/usr/lib/$arch/systemd"
export FONTCONFIG_FILE="$root/fonts.conf" PYTHONPATH="$root/usr/lib/python3/dist-packages"
export PATH="$root/usr/bin:/usr/bin:$PATH"
exec ${command} "$@"
`;
}

/** Unpacks a program with those of its dependencies that the machine lacks, and gives it a launcher. */
export async function unpackFromDebian(name: string, program: DebianProgram): Promise<void> {
  for (const folder of [join(APT, 'lists/partial'), join(ARCHIVES, 'partial'), UNPACKED, TOOLS_BIN]) {
    mkdirSync(folder, { recursive: true });
  }
  await apt('update');
  await apt('install', '--download-only', '--reinstall', '--no-install-recommends', ...program.debian);
  for (const archive of readdirSync(ARCHIVES).filter((file) => file.endsWith('.deb'))) {
    await runQuietly('dpkg-deb', ['--extract', archive, UNPACKED], ARCHIVES);
    rmSync(join(ARCHIVES, archive));
  }
  if (!existsSync(join(UNPACKED, program.file))) {
    throw new Error(`This system's package ${program.debian[0]} does not hold ${program.file}.`);
  }
  writeFileSync(join(UNPACKED, 'fonts.conf'), FONT_SETTINGS);
  writeFileSync(join(TOOLS_BIN, name), launcherOf(program), { mode: 0o755 });
}
