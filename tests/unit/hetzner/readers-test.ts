import fc from 'fast-check';
import { module, test } from 'qunit';
import { mayHoldNewNode } from '../../../core/hetzner/firewall-rules';
import { parseRange, rangesOverlap } from '../../../core/hetzner/ranges';
import { makeProject } from '../../../sandbox/hetzner';
import { running } from '../running/support';
import { controlOf, controlsOf, sessionOf, SOUND } from '../support/forms';
import { accountsOf } from '../support/hetzner';
import { holds } from '../support/properties';

module("reading Hetzner's replies", () => {
  test('null names and unknown enum values still give choices', async (assert) => {
    const project = makeProject();
    project.networks[0].name = null;
    Object.assign(
      project.images.find(({ id }) => id === 900001),
      { description: null, os_flavor: 'plan9' },
    );
    Object.assign(
      project.server_types.find(({ name }) => name === 'cx33'),
      { cpu_type: 'burst', architecture: 'riscv' },
    );
    const session = sessionOf({ accounts: await accountsOf(project) });
    const label = (key, value) =>
      controlOf(session, key).choices.find((choice) => choice.value === value).label;
    assert.strictEqual(label('networks', '4001'), '#4001 (10.0.0.0/16, eu-central)');
    assert.strictEqual(label('image', '900001'), 'snapshot (#900001)');
    assert.true(label('serverType', 'cx33').includes('riscv'));
  });

  test("any value in any of a server's other fields leaves it beside its machine", async (assert) => {
    const property = fc.asyncProperty(fc.nat(), fc.jsonValue({ maxDepth: 2 }), async (pick, value) => {
      const { servers, look } = running({ main: { count: 1 } });
      const keys = Object.keys(servers[0]).filter((key) => !['id', 'name'].includes(key));
      servers[0][keys[pick % keys.length]] = value;
      const { rows, notices } = await look();
      return rows[0].server === servers[0].name && !notices.length;
    });
    await holds(assert, property, 100);
  });

  test('any value in any field of a row breaks nothing and changes nothing', async (assert) => {
    const lists = Object.keys(makeProject()).filter(
      (name) => !['pricing', 'servers', 'actions'].includes(name),
    );
    const stored = {
      ...SOUND,
      networks: ['4001'],
      firewalls: ['5001'],
      volumes: ['9001'],
      serverLabel: ['lb=ingress'],
    };
    const property = fc.asyncProperty(
      fc.constantFrom(...lists),
      fc.nat(),
      fc.jsonValue({ maxDepth: 2 }),
      async (list, pick, value) => {
        const project = makeProject();
        const keys = Object.keys(project[list][0]).filter((key) => key !== 'id');
        for (const row of project[list]) row[keys[pick % keys.length]] = value;
        const accounts = await accountsOf(project);
        const session = sessionOf({ stored, accounts });
        const labels = controlsOf(session).flatMap(({ choices = [] }) => choices.map(({ label }) => label));
        return (
          !session.view.connection.failures.length &&
          !Object.keys(session.changes).length &&
          labels.every((label) => typeof label === 'string')
        );
      },
    );
    await holds(assert, property, 200);
  });
});

module('address ranges', () => {
  test('only IPv4 ranges are read', (assert) => {
    assert.deepEqual(parseRange(' 255.255.255.9/24 '), { first: 2 ** 32 - 256, last: 2 ** 32 - 1 });
    assert.deepEqual(
      ['', '10.0.0.0', '10.0.0.256/8', '10.0.0.0/33', 'fd00::/8', '10.0.0/8', '010.0.0.0/8'].filter(
        parseRange,
      ),
      [],
    );
    holds(
      assert,
      fc.property(fc.string(), (text) => !rangesOverlap(text, '0.0.0.0/0')),
    );
  });

  test('only a public range of several hosts may hold a new node', (assert) => {
    const ipv4 = ['0.0.0.0/0', '172.32.0.0/16', '203.0.113.0/31'];
    const ipv6 = ['::/0', '2a01:4f8::/32', 'fc::/16'];
    const never = [
      '10.0.0.0/8',
      '172.31.0.0/16',
      '192.168.1.0/24',
      '1.2.3.4/32',
      'FD00::/8',
      '2a01::/64',
      '',
    ];
    const holding = (isIpv4) => [...ipv4, ...ipv6, ...never].filter((range) => mayHoldNewNode(range, isIpv4));
    assert.deepEqual([holding(true), holding(false)], [ipv4, ipv6]);
  });

  test('two ranges overlap exactly when they share the shorter prefix', (assert) => {
    const range = fc.tuple(
      fc.array(fc.constantFrom(0, 10, 128, 255), { minLength: 4, maxLength: 4 }),
      fc.nat(32),
    );
    const bits = (octets, length) =>
      octets
        .map((octet) => octet.toString(2).padStart(8, '0'))
        .join('')
        .slice(0, length);
    const property = fc.property(range, range, ([a, aPrefix], [b, bPrefix]) => {
      const shorter = Math.min(aPrefix, bPrefix);
      return (
        rangesOverlap(`${a.join('.')}/${aPrefix}`, `${b.join('.')}/${bPrefix}`) ===
        (bits(a, shorter) === bits(b, shorter))
      );
    });
    holds(assert, property, 1000);
  });
});
