import { appendFileSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { module, test } from 'qunit';
import { DIST, VERSION } from '../../scripts/project';
import { checksumLine, filesIn } from '../../scripts/releases/checksums';
import { buildForm } from '../../scripts/releases/contents';
import { PINS, readPins } from '../../scripts/releases/pins';
import { writeRelease } from '../../scripts/releases/write';
import { useFolders, verifyPublished } from './support';

module('published releases', (hooks) => {
  const newFolder = useFolders(hooks);
  let releases: string;
  let pins: string;

  hooks.before(async () => {
    releases = newFolder();
    pins = path.join(newFolder(), 'pins');
    writeFileSync(pins, '');
    await writeRelease(buildForm, releases, pins);
  });

  test('dist/ holds every pinned release unchanged, and nothing else', (assert) => {
    assert.deepEqual(verifyPublished(DIST, PINS).sort(), [...readPins(PINS).keys()].sort());
  });

  test('publishing pins the release', (assert) => {
    assert.deepEqual(verifyPublished(releases, pins), [VERSION]);
  });

  test('a release that was deleted cannot be published again', async (assert) => {
    await assert.rejects(writeRelease(buildForm, newFolder(), pins), /was released already/);
  });

  const editScript = (release: string) => appendFileSync(path.join(release, 'component.js'), ';');

  test.each(
    'a change is noticed',
    {
      'an edited file': [editScript, /component\.js does not match/],
      'a missing file': [(release) => rmSync(path.join(release, 'hetzner.svg')), /hetzner\.svg is missing/],
      'an extra file': [(release) => writeFileSync(path.join(release, 'notes'), ''), /extra file notes/],
      'a deleted release': [(release) => rmSync(release, { recursive: true }), /is gone/],
      'a release made by copying': [
        (release) => cpSync(release, path.join(release, '../99.0.0'), { recursive: true }),
        /99\.0\.0 is not pinned/,
      ],
      'an edited file with new checksums': [
        (release) => {
          editScript(release);
          rmSync(path.join(release, 'SHA256SUMS'));
          const lines = filesIn(release).map((name) => checksumLine(release, name));
          writeFileSync(path.join(release, 'SHA256SUMS'), lines.join(''));
        },
        /differs from its pin/,
      ],
    } as Record<string, [(release: string) => void, RegExp]>,
    (assert, [change, complaint]) => {
      const copy = newFolder();
      cpSync(releases, copy, { recursive: true });
      change(path.join(copy, VERSION));
      assert.throws(() => verifyPublished(copy, pins), complaint);
    },
  );
});
