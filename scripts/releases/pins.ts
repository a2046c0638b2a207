import { appendFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { CHECKSUMS } from '../../cli/hosting/releases';
import { ROOT } from '../project';
import { checksumLine } from './checksums';

/** The hash of each release's checksum list. It is outside dist/, so it outlives a change made there. */
export const PINS = path.join(ROOT, 'tests/release/published.sha256');

export function pinOf(releasesFolder: string, version: string): string {
  return checksumLine(releasesFolder, `${version}/${CHECKSUMS}`);
}

export function addPin(pinsFile: string, releasesFolder: string, version: string): void {
  appendFileSync(pinsFile, pinOf(releasesFolder, version));
}

/** Each pinned version with its line. */
export function readPins(pinsFile: string): Map<string, string> {
  const lines = readFileSync(pinsFile, 'utf8').split(/\r?\n/).filter(Boolean);
  return new Map(lines.map((line) => [path.posix.dirname(line.replace(/^\S+\s+/, '')), `${line}\n`]));
}
