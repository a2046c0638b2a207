import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { module, test } from 'qunit';
import { readReleases } from '../../../cli/hosting/releases';
import { referencePages } from '../../../scripts/docs/reference';
import { DIST, ROOT } from '../../../scripts/project';

const read = (name) => readFileSync(path.resolve(ROOT, name), 'utf8');
const MANUAL = readdirSync(path.join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

function anchorsOf(markdown) {
  const headings = markdown.match(/^#+ .*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/^#+ |[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

module('the manual', () => {
  test('the reference pages match the source tables (run `npm run docs`)', (assert) => {
    for (const [name, text] of Object.entries(referencePages())) assert.strictEqual(read(name), text, name);
  });

  test('the README lists every page', (assert) => {
    assert.deepEqual(
      MANUAL.filter((name) => !read('README.md').includes(`(${name})`)),
      [],
    );
  });

  test('the README and the changelog name the newest release', (assert) => {
    const [{ version }] = readReleases(DIST);
    assert.true(read('README.md').includes(`/${version}/component.js`));
    assert.true(read('CHANGELOG.md').includes(`## ${version}\n`));
  });

  test('every link within the project leads somewhere', (assert) => {
    const broken = ['README.md', 'CHANGELOG.md', 'dashboard/README.md', ...MANUAL].flatMap((name) =>
      [...read(name).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
        .filter(([, file, anchor]) => {
          const target = file ? path.resolve(ROOT, path.dirname(name), file) : path.resolve(ROOT, name);
          return !existsSync(target) || (anchor && !anchorsOf(read(target)).includes(anchor));
        })
        .map(([link]) => `${name}: ${link}`),
    );
    assert.deepEqual(broken, []);
  });
});
