import { module } from 'qunit';
import { parse } from 'yaml';
import { OTHER_TOKEN } from '../../sandbox/hetzner';
import { asKubernetes, asYaml, template } from '../cli/support/fleet';
import { RKE1_FLEET, secretCommandIn, SHOP, VERSION, withHetzner, written } from '../cli/support/written';
import { CASES, rke1Objects } from '../unit/migration/cases';
import type { ApiServer } from './support/api-server';
import { proofsOf } from './support/prove';
import { workplace } from './support/workplace';

/** The server takes every object under strict validation, and stores all that was printed. */
function assertStored(assert: Assert, { kubectl }: ApiServer, { stdout, objects }, count: number) {
  const result = kubectl(
    ['create', '--validate=strict', '--dry-run=server', '-f', '-', '-o', 'json'],
    stdout,
  );
  assert.deepEqual([result.status, result.stderr, objects.length], [0, '', count]);
  const stored = JSON.parse(`[${result.stdout.replace(/^}\n{/gm, '},{')}]`);
  assert.propContains(stored, objects);
}

module('what cluster and migrate print, on a real API server', (hooks) => {
  const prove = proofsOf(hooks);
  const live = withHetzner(hooks);

  prove('a new cluster is valid', async (assert, server) => {
    for (const args of [
      [],
      ['--cloud-controller', '--ingress', '--cni', 'canal'],
      ['--cloud-controller', '--kubernetes-version', 'v1.36.1+k3s1'],
      ['--public-addresses', '--image', '900001', '--network', '1e3', '--firewall', 'on'],
    ]) {
      assertStored(assert, server, await written([...SHOP, ...args], live), 3);
    }
  });

  prove('one for Rancher 2.11 is valid, with all that production needs', async (assert, server) => {
    const args = [
      ...['--kubernetes-version', 'v1.32.5+rke2r1', '--cloud-controller', '--ingress', '--proxy-protocol'],
      ...['--pool', 'name=db,count=1-3,label=a=no,taint=a:NoExecute', '--ssh-key', '6001'],
      ...['--s3-credential', 'cc-s3', '--s3-bucket', '2027', '--s3-region', 'fsn1'],
    ];
    assertStored(assert, server, await written([...SHOP, ...args], live), 5);
  });

  prove("the printed command makes a cluster its Secret's owner", async (assert, server) => {
    const { stdout, stderr } = await written([...SHOP, '--cloud-controller', '--namespace', 'default'], live);
    const shell = workplace(server, { 'shop.yaml': stdout }, { CONTROLLER_TOKEN: OTHER_TOKEN });
    const [adoption] = stderr.match(/^uid=.*/m);
    await shell(secretCommandIn(stderr));
    assert.notStrictEqual((await shell(adoption)).status, 0, 'before the cluster exists');
    assert.strictEqual((await shell(`kubectl create -f shop.yaml && ${adoption}`)).status, 0);

    const metadataOf = (name) =>
      JSON.parse(server.kubectl(['get', name, '-n', 'default', '-o', 'json']).stdout).metadata;
    const { uid } = metadataOf('clusters.provisioning.cattle.io/shop');
    assert.deepEqual(metadataOf('secret/shop-hcloud').ownerReferences, [
      { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', name: 'shop', uid },
    ]);
  });

  prove('a migrated fleet is valid', async (assert, server) => {
    assertStored(
      assert,
      server,
      await written(['migrate', '-', ...VERSION], { ...live, input: RKE1_FLEET }),
      7,
    );
  });

  prove('every converted setting is valid, and labels stay text', async (assert, server) => {
    const labels = { a: '2024_05', b: '0X1F', c: 'no' };
    const cases = Object.values(CASES).flatMap(([spec], index) => rke1Objects(spec, `case${index}`));
    const input = asYaml([...cases, asKubernetes(template('a', {}, { labels }))])
      .replace(/2024_05|0X1F/g, '"$&"')
      .replace(/'"|"'/g, '"');
    const result = await written(['migrate', '-', ...VERSION], { input });
    assertStored(assert, server, result, cases.length);
    assert.deepEqual(result.clusters[0].spec.rkeConfig.machinePools[0].labels, labels);
  });

  prove(
    "the printed command creates the controller's Secret, but not without a token",
    async (assert, server) => {
      const network = `it's $(echo x)`;
      const command = secretCommandIn(
        (await written([...SHOP, '--cloud-controller', '--network', network], live)).stderr,
      );
      assert.notStrictEqual((await workplace(server)(command)).status, 0);
      const { stdout } = await workplace(server, {}, { CONTROLLER_TOKEN: OTHER_TOKEN })(command);
      assert.strictEqual(stdout, 'secret/shop-hcloud created\n');

      const { data } = JSON.parse(
        server.kubectl(['get', 'secret/shop-hcloud', '-n', 'fleet-default', '-o', 'json']).stdout,
      );
      assert.deepEqual(parse(atob(data.manifest)).stringData, { token: OTHER_TOKEN, network });
    },
  );
});
