import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PLUGIN_FOLDER } from '../../scripts/dashboard/prepare';
import { ROOT } from '../../scripts/project';
import { expect, test } from './support';

test('the built folder holds scripts, its manifest and the notices, and no path of the machine that built it', () => {
  const names = readdirSync(PLUGIN_FOLDER, { recursive: true, encoding: 'utf8' });
  const text = (name: string) => readFileSync(join(PLUGIN_FOLDER, name), 'utf8');

  expect(names.filter((name) => !name.endsWith('.js')).sort()).toEqual([
    'THIRD-PARTY-NOTICES.txt',
    'package.json',
  ]);
  expect(names).toContain(JSON.parse(text('package.json')).main);
  expect(text('THIRD-PARTY-NOTICES.txt')).toMatch(/^@rancher\/shell\nApache-2.0\n\s*Apache License/m);
  // The shell's select brings these along.
  for (const name of ['lodash', 'jsonpath-plus', 'jsep'])
    expect(text('THIRD-PARTY-NOTICES.txt')).toContain(`\n${name}\nMIT\n`);
  expect(names.filter((name) => text(name).includes(join(ROOT, 'dashboard')))).toEqual([]);
});
