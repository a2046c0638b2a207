import { module, test } from 'qunit';
import { version } from '../../package.json';
import { cli } from './support/command';

const MANIFEST = 'manifest --base-url https://example.com';

module('arguments', () => {
  test.each(
    '--help has an example',
    ['serve', 'export', 'manifest', 'check', 'migrate'],
    async (assert, name) => {
      const { status, stdout, stderr } = await cli([name, '--help']);
      assert.deepEqual([status, stderr], [0, '']);
      assert.true(new RegExp(`Examples?:\\n.*ui-driver-hetzner ${name} `).test(stdout), stdout);
    },
  );

  test('--version', async (assert) => {
    assert.deepEqual(await cli(['--version']), { status: 0, stdout: `${version}\n`, stderr: '' });
  });

  test.each(
    'a mistake exits with 2, prints no result and names the cause',
    [
      ['chek', 'Did you mean check?'],
      ['check', "missing required argument 'file'"],
      ['check - --driver 5.0.3', '5.0.1, 5.0.2.'],
      ['manifest', "required option '--base-url <url>'"],
      ['manifest --base-url example.com', 'starts with https://'],
      ['manifest --base-url ftp://example.com', 'starts with https://'],
      ['manifest --base-url https://me:hunter2@example.com', 'cannot hold a user name'],
      ['manifest --base-url https://example.com/?a', 'a query'],
      ['manifest --base-url https://example.com/0.1.0/component.js', 'not the address of one file'],
      [`${MANIFEST} --release latest`, 'X.Y.Z'],
      [`${MANIFEST} --release 0.2.0`, 'This package holds 0.10.0, 0.3.0, 0.1.0.'],
      [`${MANIFEST} --driver 3.9.2`, 'hetzner_instrumented'],
      [`${MANIFEST} --driver-checksum abc`, '64 hexadecimal digits'],
      ['serve --port 80a', 'from 0 to 65535'],
      ['serve --port 0 --host=', 'Give an address'],
      ['serve --port 0 --tls-cert cert.pem', 'needs both'],
      [
        'serve --port 0 --tls-cert absent.pem --tls-key absent.pem',
        "no such file or directory, open 'absent.pem'",
      ],
    ],
    async (assert, [command, cause]) => {
      const { status, stdout, stderr } = await cli(command!.split(' '));
      assert.deepEqual([status, stdout], [2, '']);
      assert.true(stderr.includes(cause!), stderr);
      assert.false(/hunter2|\n\s+at /.test(stderr), 'no password and no stack trace');
    },
  );
});
