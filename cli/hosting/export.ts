import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../errors';
import { CHECKSUMS, newestFirst, readReleases, type Release } from './releases';
import { buildSite } from './site';
import { textFile, type SiteFile } from './site-file';

/** Without this file, GitHub Pages runs Jekyll on a branch and leaves some files out. */
const NO_JEKYLL = textFile('.nojekyll', '');

/**
 * Adds releases to the static site in a folder, and returns every release that the site then holds.
 * Those that were already there stay listed and are not written again.
 */
export async function exportSite(folder: string, releases: Release[], baseUrl: string): Promise<Release[]> {
  const present = readReleases(folder);
  const added = releases.filter((release) => isNew(release, present, folder));
  const all = [...present, ...added].sort(newestFirst);
  const site = [...(await buildSite(all, baseUrl)), NO_JEKYLL];

  publish(
    folder,
    site.filter((file) => needsWriting(file, path.join(folder, file.path))),
    added,
  );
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
  return !existsSync(target) || (!file.pinned && !readFileSync(target).equals(file.bytes));
}

/** Writes aside and then renames, so that a live site never shows half a file or half a release. */
function publish(folder: string, files: SiteFile[], added: Release[]): void {
  mkdirSync(folder, { recursive: true });
  const staging = mkdtempSync(path.join(folder, '.export-'));
  const within = (root: string, name: string): string => {
    const target = path.join(root, name);
    mkdirSync(path.dirname(target), { recursive: true });
    return target;
  };
  const unitOf = (file: SiteFile): string =>
    added.find((release) => file.path.startsWith(`${release.version}/`))?.version ?? file.path;

  try {
    for (const file of files) writeFileSync(within(staging, file.path), file.bytes);
    for (const unit of new Set(files.map(unitOf))) renameSync(path.join(staging, unit), within(folder, unit));
  } finally {
    rmSync(staging, { recursive: true });
  }
}
