import { module, test } from 'qunit';
import { cli, type RunOptions } from './support/command';
import {
  asApiCollection,
  asKubectlList,
  asYaml,
  machineConfig,
  SECRET,
  template,
  TEMPLATES,
} from './support/fleet';
import { checkJson, errorsOf } from './support/reports';

const FLEET = asKubectlList(Object.values(TEMPLATES));

const check = (input: string, options?: RunOptions) => cli(['check', '-'], { input, ...options });

module('check', () => {
  test('gives the flags, the oldest driver and the problems as JSON', async (assert) => {
    const input = asKubectlList([
      template('web', { serverLabel: ['a=b', ''] }),
      template('old', { onError: '0' }),
    ]);
    const { status, templates } = await checkJson(input);
    const { message, ...problem } = templates[0].problems[0];
    assert.strictEqual(status, 1);
    assert.true(message.includes('Labels for the Servers'));
    assert.deepEqual(problem, { severity: 'error', code: 'label-blank', field: 'serverLabel' });
    assert.deepEqual(
      { ...templates[0], problems: templates[0].problems.length, unchecked: templates[0].unchecked[0] },
      {
        name: 'web',
        file: '-',
        line: 3,
        kind: 'NodeTemplate',
        id: 'cattle-global-nt:nt-0',
        flags: [
          '--hetzner-api-token=********',
          '--hetzner-image=ubuntu-24.04',
          '--hetzner-server-label=a=b',
          '--hetzner-server-label=',
          '--hetzner-server-location=fsn1',
          '--hetzner-server-type=cx23',
        ],
        withheld: [],
        minimumDriver: '3.2.0',
        problems: 1,
        unchecked: { field: 'serverLocation', reason: 'not-connected' },
      },
    );
    assert.strictEqual(templates[1].minimumDriver, null);
  });

  test('finds the two stored templates that fail with the recommended driver', async (assert) => {
    assert.deepEqual(errorsOf(await checkJson(FLEET)), {
      'blank-label': ['label-blank serverLabel'],
      'hidden-on-error': ['flag-unknown onError'],
    });
  });

  test('shows what an upgrade and a downgrade would break', async (assert) => {
    const input = asKubectlList([TEMPLATES['mirrored-labels-resaved']!, TEMPLATES['current-peer-arm']!]);
    assert.deepEqual(errorsOf(await checkJson(input, ['--driver', '4.1.2'])), {
      'mirrored-labels-resaved': ['image-conflict image'],
    });
    assert.deepEqual(errorsOf(await checkJson(input, ['--driver', '3.13.0'])), {
      'current-peer-arm': ['flag-unknown waitForRunningTimeout', 'flag-unknown waitOnPolling'],
    });
  });

  test('judges a HetznerConfig as a pool', async (assert) => {
    const { apiToken, ...config } = template('').hetznerConfig;
    const pools = [
      machineConfig('joins', { ...config, userDataFromFile: true, userData: '#!/bin/sh' }),
      machineConfig('never-joins', config),
    ];
    const result = await checkJson(asYaml(pools));
    assert.deepEqual(errorsOf(result), { 'never-joins': ['pool-cannot-join userDataFromFile'] });
    assert.true(/Not checked: .*Cloud-init in a pool needs Rancher 2.12/.test(result.stderr));
  });

  test('says what /v3 hides, and does not miss a token that it may hide', async (assert) => {
    const hidden = await checkJson(
      asApiCollection([TEMPLATES['hidden-on-error']!, TEMPLATES['write-only-token']!]),
    );
    assert.strictEqual(hidden.status, 0);
    assert.true(hidden.stderr.includes("Only kubectl's output gives the whole answer"));

    const { apiToken, ...hetznerConfig } = template('').hetznerConfig;
    const whole = await checkJson(asKubectlList([{ name: 'none', hetznerConfig }]));
    assert.deepEqual(errorsOf(whole), { none: ['token-missing apiToken'] });
    assert.false(whole.stderr.includes('whole answer'));
  });

  test('says when the input is one page of a longer list', async (assert) => {
    const pagination = { next: 'https://rancher.example.com/v3/nodetemplates?marker=2' };
    const { stderr } = await check(asApiCollection([template('a')], { pagination }));
    assert.true(stderr.includes('only one page'), stderr);
  });

  test('prints results to standard output, and exits with 0 for warnings alone', async (assert) => {
    const { status, stdout, stderr } = await check(
      asKubectlList([template('a'), template('b', { serverLocation: '' })]),
    );
    assert.strictEqual(status, 0);
    assert.strictEqual(
      stdout.replace(/(?<=serverLocation: ).* /, ''),
      '<stdin>:3: template a (cattle-global-nt:nt-0): no problem found, but not fully checked\n<stdin>:18: template b (cattle-global-nt:nt-1)\n  warning: serverLocation: [location-missing]\n',
    );
    assert.true(stderr.endsWith('Checked 2 templates against driver 5.0.2: 0 with errors.\n'));
  });

  test('honours NO_COLOR, and lets no name steer the terminal', async (assert) => {
    const input = asKubectlList([template('a\x1b[2J\nb')]);
    const title = '<stdin>:3: template a\\x1b[2J\\x0ab (cattle-global-nt:nt-0)';
    const run = (env) => cli(['check', '-', '--ignore', 'not-connected'], { input, env });
    assert.strictEqual((await run({ FORCE_COLOR: '1' })).stdout, `${title}: \x1b[32mok\x1b[39m\n`);
    assert.strictEqual((await run({ FORCE_COLOR: '1', NO_COLOR: '1' })).stdout, `${title}: ok\n`);
  });

  test('a token under a mistyped key is not printed', async (assert) => {
    const { stdout } = await checkJson(asKubectlList([{ name: 'a', hetznerConfig: { apiKey: SECRET } }]));
    assert.true(stdout.includes('--hetzner-api-key=REDACTED'), stdout);
  });
});
