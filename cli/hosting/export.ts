import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../errors';
import { foldersOf, unpackAlike } from './archive';
import { wasExported } from './authorship';
import { interruptible } from './interruptible';
import { publish, removeLeftovers } from './publish';
import { CHECKSUMS, newestFirst, readReleases, type Release } from './releases';
import { buildSite } from './site';
import type { SiteFile } from './site-file';
import { inTurn } from './turn';

/** Without this file, GitHub Pages runs Jekyll on a branch and leaves some files out. Any content will do. */
const NO_JEKYLL: SiteFile = { path: '.nojekyll', bytes: Buffer.alloc(0), pinned: true };

/**
 * Adds releases to the static site in a folder, and returns every release that the site then holds.
 * Those that were already there stay listed and are not written again.
 */
export function exportSite(folder: string, releases: Release[], baseUrl: string): Promise<Release[]> {
  return interruptible((signal) =>
    inTurn(folder, signal, () => addReleases(folder, releases, baseUrl, signal)),
  );
}

async function addReleases(
  folder: string,
  releases: Release[],
  baseUrl: string,
  signal: AbortSignal,
): Promise<Release[]> {
  const present = readReleases(folder);
  const added = releases.filter((release) => isNew(release, present, folder));
  const all = [...present, ...added].sort(newestFirst);
  const site = [...(await buildSite(all, { baseUrl })), NO_JEKYLL];
  const changed = site.filter((file) => needsWriting(file, path.join(folder, file.path)));

  refuseToReplaceOthers(folder, changed);
  await publish(folder, changed, added, signal);
  removeLeftovers(folder, site);
  return all;
}

function isNew(release: Release, present: Release[], folder: string): boolean {
  const twin = present.find((each) => each.version === release.version);
  if (twin && String(twin.files.get(CHECKSUMS)) !== String(release.files.get(CHECKSUMS))) {
    throw new InputError(
      `${path.join(folder, release.version)} holds another build of ${release.version}, and a published ` +
        'release is never changed. Export to another folder, or name another release with --release.',
    );
  }
  return !twin;
}

function needsWriting(file: SiteFile, target: string): boolean {
  const present = contentOf(target);
  if (!present) return true;
  if (file === NO_JEKYLL || present.equals(file.bytes)) return false;
  return !(file.pinned && file.path.endsWith('.tgz') && unpackAlike(present, file.bytes));
}

function contentOf(target: string): Buffer | undefined {
  return existsSync(target) && statSync(target).isFile() ? readFileSync(target) : undefined;
}

function refuseToReplaceOthers(folder: string, files: SiteFile[]): void {
  const index = contentOf(path.join(folder, 'index.yaml'))?.toString() ?? '';
  const obstacles = new Set(files.flatMap((file) => obstacleTo(folder, file.path, index) ?? []));
  if (obstacles.size === 0) return;
  throw new InputError(
    'Nothing was written, because that would replace what export does not know as its own, or what was ' +
      `edited or damaged since, in ${folder}: ${[...obstacles].sort().join(', ')}. Move each away and ` +
      'export again, or export to a folder of its own.',
  );
}

/** What someone else has put at this path of the site, or in the place of one of its folders. */
function obstacleTo(folder: string, name: string, index: string): string | undefined {
  // Unlike existsSync, this also sees a link that leads nowhere.
  const isTaken = (target: string): boolean => lstatSync(target, { throwIfNoEntry: false }) !== undefined;

  for (const parent of foldersOf(name).map((each) => each.slice(0, -1))) {
    const target = path.join(folder, parent);
    if (!isTaken(target)) return undefined;
    if (!existsSync(target) || !statSync(target).isDirectory()) return parent;
  }
  const target = path.join(folder, name);
  if (!isTaken(target)) return undefined;
  return lstatSync(target).isFile() && wasExported(name, readFileSync(target), index) ? undefined : name;
}
