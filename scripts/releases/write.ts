import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { CHECKSUMS } from '../../cli/hosting/releases';
import { RECOMMENDED_RELEASE, RELEASES } from '../../core/driver/releases';
import { buildBundle } from '../bundle';
import { VERSION } from '../project';
import { checksumLine, filesIn } from './checksums';
import { thirdPartyNotices } from './notices';
import { addPin, readPins } from './pins';

const RANCHER_FOR_FORM = '>=2.3.0 <2.12.0';
const RANCHER_FOR_EXTENSION = '>=2.10.0';

function factsOf(folder: string): object {
  const hasExtension = existsSync(path.join(folder, 'plugin'));
  return {
    version: VERSION,
    rancher: { form: RANCHER_FOR_FORM, ...(hasExtension && { extension: RANCHER_FOR_EXTENSION }) },
    driver: { range: `>=${RELEASES[0]} <=${RELEASES.at(-1)}`, recommended: RECOMMENDED_RELEASE },
  };
}

async function fill(folder: string): Promise<void> {
  const write = (name: string, text: string): Promise<void> => writeFile(path.join(folder, name), text);
  const sources = await buildBundle(folder);
  await write('THIRD-PARTY-NOTICES.txt', thirdPartyNotices(sources));
  await write('release.json', `${JSON.stringify(factsOf(folder), null, 2)}\n`);
  await write(
    CHECKSUMS,
    filesIn(folder)
      .map((name) => checksumLine(folder, name))
      .join(''),
  );
}

/**
 * Writes the package's version into a folder of releases, whole or not at all, and resolves to its path.
 * With a pins file, the release is recorded there as published.
 */
export async function writeRelease(releasesFolder: string, pinsFile?: string): Promise<string> {
  const target = path.join(releasesFolder, VERSION);
  if (existsSync(target) || (pinsFile && readPins(pinsFile).has(VERSION))) {
    throw new Error(`${target} was released already, and never changes. Raise the version in package.json.`);
  }

  await mkdir(releasesFolder, { recursive: true });
  // Beside the target, because a rename cannot cross file systems.
  const staging = await mkdtemp(path.join(releasesFolder, '.staging-'));
  try {
    const staged = path.join(staging, VERSION);
    await fill(staged);
    await rename(staged, target);
  } finally {
    await rm(staging, { recursive: true });
  }
  if (pinsFile) addPin(pinsFile, releasesFolder, VERSION);
  return target;
}
