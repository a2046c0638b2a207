import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { readReleases } from '../../cli/hosting/releases';
import { filesIn } from '../../scripts/releases/checksums';
import { pinOf, readPins } from '../../scripts/releases/pins';

/** Gives a maker of empty folders, which are removed after the module. */
export function useFolders(hooks: NestedHooks) {
  const root = mkdtempSync(path.join(tmpdir(), 'release-test-'));
  hooks.after(() => rmSync(root, { recursive: true }));
  return () => mkdtempSync(path.join(root, 'folder-'));
}

/** Throws unless the folder holds the pinned releases, byte for byte, and nothing else. */
export function verifyPublished(folder: string, pinsFile: string) {
  const pins = readPins(pinsFile);
  const present = existsSync(folder) ? readdirSync(folder) : [];

  for (const version of pins.keys()) if (!present.includes(version)) throw new Error(`${version} is gone`);
  for (const name of present) {
    if (!pins.has(name)) throw new Error(`${name} is not pinned`);
    if (pins.get(name) !== pinOf(folder, name)) throw new Error(`${name} differs from its pin`);
  }

  const releases = readReleases(folder);
  for (const { version, files } of releases) {
    const extra = filesIn(path.join(folder, version)).find((name) => !files.has(name));
    if (extra) throw new Error(`${version} has the extra file ${extra}`);
  }
  return releases.map(({ version }) => version);
}
