import QUnit from 'qunit';
import { readRanges } from '../../../core/recipe/administrators';
import { ownFirewallOf, ownNetworkOf } from '../../../core/recipe/own-resources';
import { rulesFor } from '../../../core/recipe/resources';
import { addServer, healthyTarget, makeProject, OTHER_TOKEN, TOKEN } from '../../../sandbox/hetzner';
import { testWith } from '../../support/needs';
import { OPENAPI, violations } from '../../support/openapi';
import { useServers } from './servers';

const test = (title, body) => testWith([OPENAPI], title, body);

QUnit.module("sandbox: the fake Hetzner follows Hetzner's OpenAPI document", (hooks) => {
  const start = useServers(hooks).hetzner;
  const replyTo = (path) => `/paths/~1${path}/get/responses/200/content/application~1json/schema`;

  // The document has no list of actions.
  for (const path of Object.keys(makeProject()).filter((list) => list !== 'actions')) {
    test(`GET /${path}`, async (assert) => {
      const hetzner = await start({ project: makeProject({ snapshots: 10, networks: 10 }) });
      const { project } = hetzner;
      addServer(project, { name: 'a', labels: { lb: 'ingress' }, networks: ['4001'], firewalls: ['5001'] });
      project.load_balancers[1].targets.push(
        healthyTarget(addServer(project, { name: 'b', hasIpv4: false })),
      );
      for (const token of [TOKEN, OTHER_TOKEN]) {
        const body = await hetzner.json(`${path}?per_page=50&include_deprecated=true`, { token });
        assert.deepEqual(violations(replyTo(path), body), []);
      }
    });
  }

  const administrators = readRanges('203.0.113.7, 2001:db8::/32').ranges;
  const owner = { cluster: 'new' };
  // The document has no POST of a placement group.
  const POSTS = {
    'a network': ownNetworkOf(owner, { spec: {}, zone: 'eu-central' }, {}),
    'a closed firewall': ownFirewallOf(owner, [], {}),
    'a firewall with every rule': ownFirewallOf(owner, rulesFor({ web: true, administrators }), {}),
  };
  for (const [title, { kind, body: sent }] of Object.entries(POSTS)) {
    const path = `${kind}s`;
    test(`POST of ${title}, as the recipe sends it`, async (assert) => {
      const schemaOf = (part) => `/paths/~1${path}/post/${part}/content/application~1json/schema`;
      const hetzner = await start();
      const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
      const post = () => hetzner.json(path, { method: 'POST', headers, body: JSON.stringify(sent) });

      assert.deepEqual(violations(schemaOf('requestBody'), sent), []);
      assert.notDeepEqual(violations(schemaOf('requestBody'), { ...sent, name: undefined }), []);
      const reply = await post();
      assert.strictEqual(reply[kind].name, sent.name);
      assert.deepEqual(violations(schemaOf('responses/201'), reply), []);
      assert.deepEqual(violations(replyTo(path), await hetzner.json(path)), []);
      assert.deepEqual(
        violations('/components/schemas/ErrorResponse', await post()),
        [],
        'a name that is taken',
      );
    });
  }

  test('errors', async (assert) => {
    const hetzner = await start();
    for (const status of [401, 429, 500, 503]) {
      hetzner.fail({ status, times: 1 });
      assert.deepEqual(violations('/components/schemas/ErrorResponse', await hetzner.json('images')), []);
    }
  });

  test('a reply that breaks the document is noticed', async (assert) => {
    const hetzner = await start();
    hetzner.project.images[0].architecture = 'riscv';
    assert.deepEqual(violations(replyTo('images'), await hetzner.json('images')), [
      '/images/0/architecture must be equal to one of the allowed values',
    ]);
  });
});
