import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import QUnit from 'qunit';

// Recordings that are not ours to publish. Tests that need them are skipped where the folder is absent.
const FOLDER = resolve(__dirname, '../../../../shared/data');

export const testWithReferenceData = existsSync(FOLDER) ? QUnit.test : QUnit.test.skip;

export function referenceData(name) {
  return JSON.parse(readFileSync(resolve(FOLDER, `${name}.json`), 'utf8'));
}
