import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { IS_STRICT, type Need } from './needs';

// Third parties' documents and recordings, which are not ours to publish, are read from beside the repository.
const SHARED = resolve(__dirname, '../../../shared');

export function referencePath(file: string): string {
  return resolve(SHARED, 'data', file);
}

export function referenceFile(file: string): Need {
  return {
    name: 'the reference data',
    isMet: () => existsSync(referencePath(file)),
    remedy: 'Put the files that docs/testing.md lists into ../shared/data.',
    isRequired: IS_STRICT && existsSync(SHARED),
  };
}

export function referenceData(file: string) {
  return JSON.parse(readFileSync(referencePath(file), 'utf8'));
}
