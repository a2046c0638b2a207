import { module, test } from 'qunit';
import { codesOf, controlOf, openTemplate, sessionOf, SOUND } from '../support/forms';

const open = (nodeLabels, serverLabel, options = {}) =>
  sessionOf({ stored: { ...SOUND, serverLabel }, setting: { nodeLabels }, ...options });

module('mirroring node labels to the servers', () => {
  test.each(
    'an edit',
    {
      'adds a label': [{}, ['own=1'], { a: '' }, ['own=1', 'a=']],
      'changes one in place': [{ a: '1' }, ['a=1', 'own=1'], { a: '2' }, ['a=2', 'own=1']],
      'removes the last one': [{ a: '1' }, ['a=1'], {}, []],
      'keeps a server entry with another value': [{ a: '1' }, ['a=2'], {}, undefined],
      'does not copy labels that it did not touch': [{ a: '1' }, null, { a: '1', b: '2' }, ['b=2']],
      "skips Rancher's labels": [{}, [], { 'cattle.io/x': '1', 'field.cattle.io/y': '1' }, undefined],
      "keeps Rancher's label where it is stored": [
        { 'cattle.io/creator': 'norman' },
        ['cattle.io/creator=norman'],
        {},
        undefined,
      ],
      'skips a key that Hetzner reserves': [{}, [], { 'csi.hetzner.cloud/location': 'fsn1' }, undefined],
      'takes any key as plain text': [{}, [], { constructor: 'x' }, ['constructor=x']],
    },
    (assert, [before, serverLabel, after, expected]) => {
      const session = open(before, serverLabel);
      session.update({ nodeLabels: after });
      assert.deepEqual(session.changes.serverLabel, expected);
    },
  );

  test('a typed label is trimmed', async (assert) => {
    const { session } = await openTemplate({ stored: SOUND });
    session.setNodeLabels({ ' a ': ' 1 ' });
    assert.deepEqual(session.changes, { serverLabel: ['a=1'] });
  });

  test('a half-typed key does not destroy a server-only entry', (assert) => {
    const session = open({}, ['team=data']);
    session.update({ nodeLabels: { team: '' } });
    assert.deepEqual(codesOf(session), ['label-replaced']);
    session.update({ nodeLabels: { 'team-lead': 'x' } });
    assert.deepEqual(session.changes.serverLabel, ['team=data', 'team-lead=x']);
  });

  test('the editor holds the server-only entries, and the order survives', (assert) => {
    const session = open({ lb: 'ingress' }, ['a=1', 'lb=ingress', 'b=2']);
    assert.deepEqual(controlOf(session, 'serverLabel').value, ['a=1', 'b=2']);
    assert.deepEqual(session.view.mirroredLabels, ['lb=ingress']);
    session.edit('serverLabel', ['a=9', 'b=2', '']);
    assert.deepEqual(session.changes.serverLabel, ['a=9', 'lb=ingress', 'b=2']);
  });

  test('labels that were copied follow later changes', (assert) => {
    const session = open({ env: 'prod' }, ['own=1']);
    session.repair(session.view.problems[0].repair);
    assert.deepEqual(session.changes.serverLabel, ['own=1', 'env=prod']);
    session.update({ nodeLabels: {} });
    assert.deepEqual(session.changes, {});
  });

  test('a stored pool mirrors only on request, and keeps even a blank entry', (assert) => {
    const session = open({}, [''], { engine: 'rke2' });
    session.update({ nodeLabels: { a: '1' } });
    assert.deepEqual(session.changes, {});
  });
});
