import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../errors';

export const CHECKSUMS = 'SHA256SUMS';
const VERSION = /^\d+\.\d+\.\d+$/;
const CHECKSUM_LINE = /^([0-9a-f]{64}) [ *](?:\.\/)?(.+)$/;

/** The content of `release.json`. */
interface ReleaseFacts {
  version: string;
  rancher: { form: string; extension?: string };
  driver: { range: string; recommended: string };
}

export interface Release extends ReleaseFacts {
  /** The checksum list and every file that it names, verified, by path within the release. */
  files: ReadonlyMap<string, Buffer>;
}

export function sha256(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex');
}

export function newestFirst(a: Release, b: Release): number {
  return b.version.localeCompare(a.version, 'en', { numeric: true });
}

/** Every release in a folder, newest first. Throws unless each one matches its checksums. */
export function readReleases(folder: string): Release[] {
  const versions = existsSync(folder) ? readdirSync(folder).filter((name) => VERSION.test(name)) : [];
  return versions.map((version) => readRelease(path.join(folder, version))).sort(newestFirst);
}

/** The same for the package's own folder, which a sound package never leaves empty. */
export function packagedReleases(folder: string): Release[] {
  const releases = readReleases(folder);
  if (releases.length > 0) return releases;
  throw new InputError(`This package holds no releases in ${folder}. Install it again from a clean copy.`);
}

/** The named release, or else the newest. */
export function pickRelease(releases: Release[], version?: string): Release {
  const release = releases.find((each) => version === undefined || each.version === version);
  if (release) return release;
  const available = releases.map((each) => each.version).join(', ');
  throw new InputError(`There is no release ${version}. This package holds ${available}.`);
}

function readRelease(folder: string): Release {
  const damaged = (cause: string): InputError =>
    new InputError(`The release in ${folder} is damaged: ${cause}. Restore it from a clean copy.`);
  const read = (name: string): Buffer => {
    if (name.split(/[/\\]/).includes('..')) throw damaged(`${name} is outside it`);
    if (!existsSync(path.join(folder, name))) throw damaged(`${name} is missing`);
    return readFileSync(path.join(folder, name));
  };

  const checksums = read(CHECKSUMS);
  const files = new Map([[CHECKSUMS, checksums]]);
  for (const line of checksums.toString().split(/\r?\n/).filter(Boolean)) {
    const [, checksum, name] = CHECKSUM_LINE.exec(line) ?? [];
    if (!name) throw damaged(`${CHECKSUMS} has a line that is not a checksum`);
    const bytes = read(name);
    if (sha256(bytes) !== checksum) throw damaged(`${name} does not match its checksum`);
    files.set(name, bytes);
  }

  const facts = files.get('release.json');
  if (!facts) throw damaged(`${CHECKSUMS} does not list release.json`);
  const release: Release = { ...(JSON.parse(facts.toString()) as ReleaseFacts), files };
  if (release.version !== path.basename(folder)) throw damaged(`it holds version ${release.version}`);
  return release;
}
