import { deepStrictEqual } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { module, test } from 'qunit';
import { RELEASES } from '../../../core/driver/releases';
import { schemaOf } from '../../../core/driver/schema';
import fixture from '../../fixtures/stored-templates.json';
import { codesOf, controlOf, controlsOf, openTemplate, sessionOf, SOUND } from '../support/forms';
import { act, actions, configs } from '../support/generated';
import { accountsOf } from '../support/hetzner';
import { holds } from '../support/properties';

module('editing loses nothing', (hooks) => {
  let accounts;
  hooks.before(async () => (accounts = await accountsOf()));

  for (const {
    name,
    installedDriverVersion,
    hetznerConfig,
    labels,
    nodeDriverAnnotations,
  } of fixture.templates) {
    test(`open and save: ${name}`, async (assert) => {
      const privateToken = Boolean(nodeDriverAnnotations);
      const { session, save } = await openTemplate({
        release: installedDriverVersion,
        stored: hetznerConfig,
        privateToken,
        nodeLabels: labels,
      });
      session.setNodeLabels(labels ?? {});
      assert.deepEqual(session.summary.blockers, []);
      assert.deepEqual(
        save(),
        name === 'blank-label' ? { ...hetznerConfig, serverLabel: [] } : hetznerConfig,
      );
    });
  }

  test('open and save changes no generated config, under any release', async (assert) => {
    const property = fc.asyncProperty(
      configs,
      fc.constantFrom(...RELEASES),
      fc.boolean(),
      async (config, release, isOnline) => {
        const stored = isOnline ? { ...config, apiToken: SOUND.apiToken } : config;
        const { session, save } = await openTemplate({ release, stored });
        deepStrictEqual(session.summary.blockers, []);
        deepStrictEqual(save(), stored);
      },
    );
    await holds(assert, property);
  });

  test('one edit changes only its own keys', async (assert) => {
    const property = fc.asyncProperty(configs, actions, async (config, action) => {
      const stored = { ...config, apiToken: SOUND.apiToken };
      const { session, save } = await openTemplate({ stored });
      const key = act(session, action);
      const own = key === 'image' ? ['image', 'imageId', 'imageArch'] : [key];
      const saved = save();
      const changed = Object.keys({ ...stored, ...saved }).filter(
        (each) => !isDeepStrictEqual(saved[each], stored[each]),
      );
      return changed.every((each) => own.includes(each));
    });
    await holds(assert, property);
  });

  test('an edit that is taken back leaves a pool untouched', (assert) => {
    const property = fc.property(configs, actions, fc.boolean(), (stored, action, isOnline) => {
      const session = sessionOf({ engine: 'rke2', stored, accounts: isOnline ? accounts : undefined });
      const before = controlsOf(session);
      const key = act(session, action);
      session.edit(key, before.find((control) => control.key === key).value);
      deepStrictEqual(session.changes, {});
    });
    holds(assert, property);
  });

  test('a config of any shape opens, and is left alone', (assert) => {
    const keys = fc.constantFrom(...Object.keys(schemaOf('5.0.2')), 'constructor', 'toString');
    const property = fc.property(fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 })), (stored) => {
      deepStrictEqual(sessionOf({ engine: 'rke2', stored, accounts }).changes, {});
    });
    holds(assert, property);
  });

  test('a stored value that no list holds is shown as it is, and marked', (assert) => {
    const stored = {
      ...SOUND,
      serverType: 'cx21',
      networks: ['k8s-net', '77'],
      placementGroup: 'control-plane',
    };
    const session = sessionOf({ stored, accounts });
    assert.deepEqual(controlOf(session, 'serverType').choices[0], {
      value: 'cx21',
      label: 'cx21 (not found)',
    });
    assert.deepEqual(controlOf(session, 'networks').chosen, [
      { value: 'k8s-net', label: 'k8s-net (10.0.0.0/16, eu-central)' },
      { value: '77', label: '77 (not found)' },
    ]);
    assert.false(
      controlOf(session, 'networks').choices.some(({ value }) => value === '4001'),
      'not offered twice',
    );
    assert.deepEqual(
      controlOf(session, 'placementGroup').choices.map(({ value }) => value),
      ['', 'control-plane', '7002'],
    );
  });

  test.each(
    'a placement group is marked as new only if the driver reads a name',
    [
      ['7999', 'not found'],
      ['+7999', 'not found'],
      ['group-7999', 'new'],
    ],
    (assert, [placementGroup, mark]) => {
      const session = sessionOf({ stored: { ...SOUND, placementGroup }, accounts });
      const { choices } = controlOf(session, 'placementGroup');
      assert.strictEqual(
        choices.find(({ value }) => value === placementGroup).label,
        `${placementGroup} (${mark})`,
      );
    },
  );

  test('a stored error does not block, but a new one of the same kind does', (assert) => {
    const session = sessionOf({ stored: { ...SOUND, networks: ['77'] }, accounts });
    session.edit('sshUser', 'deploy');
    assert.deepEqual(session.blockers, []);
    session.edit('networks', ['77', '78']);
    assert.deepEqual(session.blockers, [
      'Network 78 does not exist in this project. Remove it or pick another.',
    ]);
  });

  test('a stored error does not block a new token', async (assert) => {
    const stored = { ...SOUND, apiToken: 'revoked'.padEnd(64, '0'), placementGroup: 'full-group' };
    const { session: template } = await openTemplate({ stored });
    template.typeToken(SOUND.apiToken);
    await template.settle();
    assert.true(codesOf(template).includes('placement-full'));
    assert.deepEqual(template.summary.blockers, []);
  });

  test("a template's Docker install script is judged, and changes no config", async (assert) => {
    const { session } = await openTemplate({ stored: SOUND });
    const warnsAbout = (version) => {
      session.setDockerInstallUrl(`https://releases.rancher.com/install-docker/${version}.sh`);
      return codesOf(session).includes('docker-too-old');
    };
    assert.deepEqual([warnsAbout('20.10'), warnsAbout('28.1'), session.changes], [true, false, {}]);
  });

  test("a clone is a new template, so the original's errors block it", (assert) => {
    assert.strictEqual(
      sessionOf({ mode: 'clone', stored: { ...SOUND, networks: ['77'] }, accounts }).blockers.length,
      1,
    );
  });

  test('typed input is cleaned, and shown as typed', (assert) => {
    const session = sessionOf({ stored: SOUND });
    session.edit('userData', '\uFEFF#cloud-config\r\ntimezone: a\r\n');
    session.edit('keyLabel', [' a = b ', '', 'c=d\r\ne=']);
    session.edit('sshUser', ' deploy ');
    assert.deepEqual(session.changes, {
      userData: '#cloud-config\ntimezone: a',
      keyLabel: ['a=b', 'c=d', 'e='],
      sshUser: 'deploy',
    });
    assert.strictEqual(controlOf(session, 'sshUser').value, ' deploy ');
  });
});
