import { execFileSync } from 'node:child_process';
import { module, test } from 'qunit';
import { minimumRelease } from '../../../core/driver/compatibility';
import { argumentsOf, flagsOf, formatFlag } from '../../../core/driver/flags';
import { TOKEN } from '../../../sandbox/hetzner';
import { SOUND } from '../support/forms';

module('from config to flags', () => {
  test.each(
    'a stored value',
    {
      'unset values yield nothing': [{ a: null, b: '', c: false, d: [], e: undefined }, []],
      '"0" is a value': [{ imageId: '0' }, ['--hetzner-image-id=0']],
      'true is the bare flag': [{ autoSpread: true }, ['--hetzner-auto-spread']],
      'a list repeats the flag': [
        { networks: ['b,c', 'a'] },
        ['--hetzner-networks=b,c', '--hetzner-networks=a'],
      ],
      'a blank entry is passed on': [{ serverLabel: [''] }, ['--hetzner-server-label=']],
      'a large number gets an exponent': [{ imageId: 15512617 }, ['--hetzner-image-id=1.5512617e+07']],
    },
    (assert, [config, expected]) => assert.deepEqual(argumentsOf(config, 'rke1'), expected),
  );

  test('RKE2 loses the order of a list', (assert) => {
    assert.deepEqual(argumentsOf({ networks: ['b', 'a'] }, 'rke2'), [
      '--hetzner-networks=a',
      '--hetzner-networks=b',
    ]);
  });

  test('the token is masked, also inside cloud-init', (assert) => {
    assert.deepEqual(argumentsOf({ apiToken: TOKEN, userData: `token: ${TOKEN}` }, 'rke1'), [
      '--hetzner-api-token=********',
      '--hetzner-user-data=token: ********',
    ]);
  });

  test('a shell reads a flag back as the same text', (assert) => {
    const userData = `#!/bin/sh\necho "$(id)" 'a' \`b\` *; \\`;
    const flags = flagsOf({ userData }, 'rke1').map((flag) => formatFlag(flag, 'rke1'));
    const script = `printf '%s\\0' ${flags.join(' ')}`;
    const words = execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\0');
    assert.deepEqual(words.slice(0, -1), ['--hetzner-user-data', userData]);
  });

  test.each(
    'the oldest driver',
    [
      [{}, '0.1.0'],
      [{ serverLabel: [] }, '0.1.0'],
      [{ serverLabel: ['a=b'] }, '3.2.0'],
      [{ waitOnPolling: '1' }, '4.1.0'],
      [{ image: 'ubuntu-20.04', imageId: '7' }, '4.0.0'],
      [{ imageId: '7' }, undefined],
      [{ onError: '0' }, undefined],
      [{ constructor: 'x' }, undefined],
    ],
    (assert, [config, release]) => assert.strictEqual(minimumRelease({ ...SOUND, ...config }), release),
  );
});
