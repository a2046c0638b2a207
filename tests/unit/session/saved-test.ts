import { module, test } from 'qunit';
import { sshKey } from '../../../sandbox/hetzner';
import { openPool, sibling } from '../pool/support';
import { openCluster } from '../support/cluster';
import { codesOf, controlOf, openTemplate, SOUND } from '../support/forms';
import { OURS, THEIRS } from '../support/hetzner';

const OPS = sshKey(6001, 'ops').public_key;
const DEPLOY = sshKey(6002, 'deploy').public_key;

module('a pool keeps its nodes', () => {
  const UNTIDY = {
    'an SSH key with a final newline': ['additionalKey', [`${OPS}\n`], DEPLOY],
    'a blank firewall': ['firewalls', [''], '5001'],
    'a padded server label': ['serverLabel', [' a = b '], ''],
  };

  test.each('when an entry is added and removed beside', UNTIDY, async (assert, [key, stored, added]) => {
    const pool = await openPool({ config: { [key]: stored } });
    const shown = controlOf(pool, key).value;
    pool.edit(key, [...shown, added]);
    assert.deepEqual(pool.config[key], added ? [...stored, added] : stored);
    pool.edit(key, shown);
    assert.deepEqual([pool.changes, pool.view.replacement], [{}, undefined]);
  });

  test.each('when Undo follows an edit of', UNTIDY, async (assert, [key, stored]) => {
    const pool = await openPool({ config: { [key]: stored } });
    pool.edit(key, []);
    assert.strictEqual(pool.view.replacement.nodes, '3 nodes');
    pool.undo();
    assert.deepEqual([pool.config[key], pool.view.replacement], [stored, undefined]);
  });

  test.each(
    'when what is stored is dropped and picked again',
    {
      'a group by name': ['placementGroup', 'control-plane', '', '7001'],
      'a network by name': ['networks', ['k8s-net', '4002'], ['4002'], ['4002', '4001']],
      'a key with a final newline': ['additionalKey', [`${OPS}\n`], [], [OPS]],
      'an app by name': ['image', 'docker-ce', 'debian-12', '3001'],
    },
    async (assert, [key, stored, dropped, picked]) => {
      const pool = await openPool({ config: { [key]: stored } });
      pool.edit(key, dropped);
      assert.deepEqual(pool.changes, { [key]: dropped });
      pool.edit(key, picked);
      assert.deepEqual([pool.changes, controlOf(pool, key).value], [{}, stored]);
    },
  );
});

module('an app that was picked again', () => {
  test("stays no edit while another project's lists are unknown", async (assert) => {
    const { forms, hetzner, switchTo } = await openCluster([sibling({ image: 'docker-ce' })]);
    forms[0].edit('image', '3001');
    hetzner.down.add('*');
    await switchTo(THEIRS);
    assert.deepEqual(forms[0].changes, {});
  });
});

module("when Rancher's copy moves on", () => {
  test('after a half-done save, the form says what is stored, and Undo does not pretend otherwise', async (assert) => {
    const pool = await openPool();
    pool.edit('serverType', 'cx33');
    pool.moveOn(pool.changes);
    pool.undo();
    assert.strictEqual(controlOf(pool, 'serverType').value, 'cx33');
    assert.deepEqual(pool.view.savedMeanwhile, [
      { key: 'serverType', label: 'Server Type', detail: 'cx23 → cx33' },
    ]);
    pool.edit('serverType', 'cx23');
    assert.deepEqual(pool.changes, { serverType: 'cx23' });
  });

  test("another's edit shows, and a list takes both sides' changes", async (assert) => {
    const pool = await openPool({ config: { firewalls: ['5001', '5002'] } });
    pool.edit('firewalls', ['5001', '5003']);
    pool.moveOn({ serverType: 'cx33', firewalls: ['5001', '5002', '5004'] });
    assert.strictEqual(controlOf(pool, 'serverType').value, 'cx33');
    assert.deepEqual(pool.changes, { firewalls: ['5001', '5004', '5003'] });
  });

  test("a template's save keeps another tab's type and label", async (assert) => {
    const { session, save, moveOn } = await openTemplate({ stored: SOUND });
    session.edit('firewalls', ['5001']);
    moveOn({ serverType: 'cx33', serverLabel: ['lb=ingress'] }, { lb: 'ingress' });
    assert.deepEqual(save(), {
      ...SOUND,
      serverType: 'cx33',
      serverLabel: ['lb=ingress'],
      firewalls: ['5001'],
    });
    assert.deepEqual(session.plan.template.labels, { lb: 'ingress' });
  });
});

module('what is entered is saved', () => {
  const CLOUD_INIT = '#cloud-config\ntimezone: a\n';

  test.each(
    'over a value that differs only by white space',
    {
      sshPort: ['sshPort', '22 ', '22'],
      image: ['image', 'ubuntu-24.04 ', 'ubuntu-24.04'],
      userData: ['userData', `\n${CLOUD_INIT}`, CLOUD_INIT],
    },
    async (assert, [key, stored, right]) => {
      const pool = await openPool({ config: { [key]: stored } });
      assert.strictEqual(controlOf(pool, key).problems.length, 1);
      pool.edit(key, right);
      assert.deepEqual([pool.changes, codesOf(pool)], [{ [key]: right }, []]);
    },
  );

  test('the repair of a header after a blank line adds no second one', async (assert) => {
    const pool = await openPool({ config: { userData: `\n${CLOUD_INIT}` } });
    pool.repair(pool.view.problems[0].repair);
    assert.deepEqual(pool.changes, { userData: CLOUD_INIT });
  });

  test("a pool's cloud-init keeps its final newline", async (assert) => {
    const userData = '#cloud-config\nwrite_files:\n  - path: /a\n    content: |\n      text\n';
    const pool = await openPool();
    pool.edit('userData', userData);
    assert.deepEqual(pool.changes, { userData });
  });

  test.each(
    'a label that moves from the nodes to the servers',
    ['deleted first', 'typed first'],
    async (assert, order) => {
      const stored = { ...SOUND, serverLabel: ['lb=ingress'] };
      const { session, save } = await openTemplate({ stored, nodeLabels: { lb: 'ingress' } });
      const steps = [() => session.setNodeLabels({}), () => session.edit('serverLabel', ['lb=ingress'])];
      for (const step of order === 'deleted first' ? steps : steps.reverse()) step();
      assert.deepEqual([save(), controlOf(session, 'serverLabel').value], [stored, ['lb=ingress']]);
    },
  );

  test('a default type that was clicked stays when the location changes', async (assert) => {
    const { session } = await openTemplate({ credentialId: OURS });
    session.edit('serverType', controlOf(session, 'serverType').value);
    session.edit('serverLocation', 'ash');
    assert.strictEqual(session.plan.writes[0].values.serverType, 'cx23');
  });

  test("the order of a template's networks, whose first gives the private address", async (assert) => {
    const { session } = await openTemplate({ stored: { ...SOUND, networks: ['k8s-net', '4002'] } });
    session.edit('networks', ['4002', '4001']);
    assert.deepEqual(session.changes, { networks: ['4002', 'k8s-net'] });
  });

  test('the stored architecture, picked again after a snapshot has cleared it', async (assert) => {
    const pool = await openPool({ config: { imageArch: 'x86' } });
    pool.edit('image', '900001');
    pool.edit('imageArch', 'x86');
    assert.strictEqual(pool.config.imageArch, 'x86');
  });

  test('a repaired image, also when it is picked once more', async (assert) => {
    const pool = await openPool({ config: { imageId: '900001' } });
    pool.repair(pool.view.problems[0].repair);
    pool.edit('image', '900001');
    assert.deepEqual(pool.changes, { image: '' });
  });

  test("a clone's emptied field stays empty, with the default as its placeholder", async (assert) => {
    const { session } = await openTemplate({ mode: 'clone', stored: { ...SOUND, sshUser: '' } });
    session.edit('sshUser', '');
    assert.propContains(controlOf(session, 'sshUser'), { value: '', placeholder: 'root' });
  });

  test("a new placement group's name", async (assert) => {
    const pool = await openPool();
    assert.true(controlOf(pool, 'placementGroup').takesNewName);
    pool.edit('placementGroup', ' workers ');
    assert.deepEqual([pool.changes, pool.blockers], [{ placementGroup: 'workers' }, []]);
    assert.deepEqual(controlOf(pool, 'placementGroup').choices[0], {
      value: 'workers',
      label: 'workers (new)',
    });
  });
});
