import { readFileSync } from 'node:fs';
import path from 'node:path';

/** The package's root, whether this runs from cli/ or from the bundle in lib/. */
const ROOT = path.join(__dirname, '..');

export const RELEASES_FOLDER = path.join(ROOT, 'dist');

export const PACKAGE = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8')) as {
  name: string;
  version: string;
  description: string;
};
