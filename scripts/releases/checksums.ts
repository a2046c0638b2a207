import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { sha256 } from '../../cli/hosting/releases';

/** Every file under a folder, sorted, with forward slashes. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => !statSync(path.join(folder, name)).isDirectory())
    .map((name) => name.split(path.sep).join('/'))
    .sort();
}

/** One line, as `sha256sum -c` reads it in that folder. */
export function checksumLine(folder: string, name: string): string {
  return `${sha256(readFileSync(path.join(folder, name)))}  ${name}\n`;
}
