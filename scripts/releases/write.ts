import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { CHECKSUMS } from '../../cli/hosting/releases';
import { VERSION } from '../project';
import { checksumLine, filesIn } from './checksums';
import { addPin, readPins } from './pins';

async function writeChecksums(folder: string): Promise<void> {
  const lines = filesIn(folder).map((name) => checksumLine(folder, name));
  await writeFile(path.join(folder, CHECKSUMS), lines.join(''));
}

/**
 * Writes the package's version into a folder of releases, whole or not at all, and resolves to its path.
 * With a pins file, the release is recorded there as published.
 */
export async function writeRelease(
  fill: (folder: string) => Promise<void>,
  releasesFolder: string,
  pinsFile?: string,
): Promise<string> {
  const target = path.join(releasesFolder, VERSION);
  if (existsSync(target) || (pinsFile && readPins(pinsFile).has(VERSION))) {
    throw new Error(`${target} was released already, and never changes. Raise the version in package.json.`);
  }

  await mkdir(releasesFolder, { recursive: true });
  // Beside the target, because a rename cannot cross file systems.
  const staging = await mkdtemp(path.join(releasesFolder, '.staging-'));
  try {
    const staged = path.join(staging, VERSION);
    await mkdir(staged);
    await fill(staged);
    await writeChecksums(staged);
    await rename(staged, target);
  } finally {
    await rm(staging, { recursive: true });
  }
  if (pinsFile) addPin(pinsFile, releasesFolder, VERSION);
  return target;
}
