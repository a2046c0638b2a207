import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { foldersOf } from './archive';
import type { Release } from './releases';
import type { SiteFile } from './site-file';

const STAGING = '.export-';

/**
 * Writes aside and then renames, so that a live site never shows half a file or half a release.
 * The signal can stop only the writing, which leaves the site as it was.
 */
export async function publish(
  folder: string,
  files: SiteFile[],
  added: Release[],
  signal: AbortSignal,
): Promise<void> {
  const staging = mkdtempSync(path.join(folder, STAGING));
  const within = (root: string, name: string): string => {
    const target = path.join(root, name);
    mkdirSync(path.dirname(target), { recursive: true });
    return target;
  };
  const unitOf = (file: SiteFile): string =>
    added.find((release) => file.path.startsWith(`${release.version}/`))?.version ?? file.path;

  try {
    for (const file of files) await writeFile(within(staging, file.path), file.bytes, { signal });
    for (const unit of new Set(files.map(unitOf))) renameSync(path.join(staging, unit), within(folder, unit));
  } finally {
    rmSync(staging, { recursive: true });
  }
}

/** Removes what a killed export had written aside. A folder with any other file in it is someone else's. */
export function removeLeftovers(folder: string, site: SiteFile[]): void {
  const known = new Set(site.flatMap((file) => [...foldersOf(file.path), file.path]).map(resolved));
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (!entry.isDirectory() || !entry.name.startsWith(STAGING)) continue;
    const staging = path.join(folder, entry.name);
    const names = readdirSync(staging, { recursive: true, encoding: 'utf8' });
    if (names.every((name) => known.has(resolved(name)))) rmSync(staging, { recursive: true });
  }
}

/** One spelling for a path, whatever its separators and final slash. */
function resolved(name: string): string {
  return path.resolve(name);
}
