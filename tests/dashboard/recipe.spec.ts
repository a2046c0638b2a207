import { load } from 'js-yaml';
import { Gate } from '../../sandbox/gate';
import { makeEmptyProject, TOKEN } from '../../sandbox/hetzner';
import { expect, HAS_INLINE_USER_DATA, LAPTOP, test, withPools } from './support';

const EMPTY = () => ({ hetzner: { project: makeEmptyProject() } });
const OWN = '#cloud-config\npackages: [jq]\nruncmd:\n  - echo hello\n';
const postsOf = ({ hetzner }) =>
  hetzner.requests.filter(({ method }) => method !== 'GET').map(({ path }) => path);

test.describe('with cloud-init', () => {
  test.skip(!HAS_INLINE_USER_DATA, 'Private node addresses need Rancher 2.12.');

  test('a name, one click and Create give a private cluster behind a firewall', async ({ openDashboard }) => {
    const tab = await openDashboard({ ...EMPTY(), viewport: LAPTOP });
    const { pool, rancher, hetzner } = tab;
    await tab.create('shop');
    await expect(tab.part('preparation')).toContainText(
      /Network shop: 10\.0\.0\.0\/16, in eu-central,.*Firewall shop: admits only TCP 80 and 443 from everyone\./s,
    );
    await expect(tab.part('prepare')).toBeInViewport({ ratio: 1 });

    await tab.part('prepare').dblclick();
    await expect(tab.part('preparation')).toBeHidden();
    await pool.setQuantity(3);
    await tab.addPool();
    await expect(tab.part('cluster-price')).toHaveText('22.40 EUR a month');
    await expect(tab.page.locator('[data-problem]')).toHaveCount(0);
    await expect(pool.root.getByText('Show Advanced'), 'the address script unfolds nothing').toBeVisible();
    await tab.save();

    expect(postsOf(tab)).toEqual(['networks', 'firewalls']);
    const { networks, firewalls } = hetzner.project;
    expect([...networks, ...firewalls].map(({ labels }) => labels.cluster)).toEqual(['shop', 'shop']);
    for (const { config } of rancher.pools('shop')) {
      expect(config).toMatchObject({
        networks: [String(networks[0].id)],
        firewalls: [String(firewalls[0].id)],
        serverLabel: ['cluster=shop'],
        userData: expect.stringContaining('range=10.0.0.0/16 distribution=rke2'),
      });
    }
    expect(rancher.cluster('shop').spec.rkeConfig.chartValues).toMatchObject({
      'rke2-calico': {
        installation: {
          calicoNetwork: { mtu: 1400, nodeAddressAutodetectionV4: { cidrs: ['10.0.0.0/16'] } },
        },
      },
    });
  });

  test('the addresses follow the network, the CNI and the distribution, and can be switched off', async ({
    openDashboard,
  }) => {
    const tab = await openDashboard();
    const { pool, rancher } = tab;
    await tab.create('shop');
    await pool.pick('networks', /^k8s-net/);
    await tab.choose('Container Network', 'canal');
    await pool.pick('networks', /^storage-net/);
    await pool.unpick('networks', 'k8s-net');
    await expect(tab.part('cluster-review')).toContainText('regexIface: ^10\\.1\\.');
    await tab.flip('privateAddresses');
    await expect(pool.control('flags')).not.toContainText('node-ip');
    await tab.flip('privateAddresses');

    await tab.choose('Kubernetes Version', /v1\.33\.1\+k3s1/);
    await tab.save();
    expect(rancher.pools('shop')[0].config.userData).toContain('range=10.1.0.0/16 distribution=k3s');
    expect(JSON.stringify(rancher.cluster('shop').spec)).not.toContain('regexIface');
  });

  test("the user's cloud-init stays theirs, and a later pool gets the address too", async ({
    openDashboard,
  }) => {
    const tab = await openDashboard();
    const { pool, rancher } = tab;
    await tab.create('shop');
    await pool.pick('networks', /^k8s-net/);
    await pool.showAdvanced();
    await pool.typeCode('userData', OWN);
    await expect(pool.control('flags')).toContainText(/node-ip.*echo hello/s);
    await tab.save();
    const [{ config: first }] = structuredClone(rancher.pools('shop'));
    expect(load(first.userData)).toEqual({
      packages: ['jq'],
      runcmd: [expect.stringContaining('node-ip'), 'echo hello'],
    });
    const spec = structuredClone(rancher.cluster('shop').spec.rkeConfig.chartValues);

    await tab.edit('shop');
    await expect(pool.control('userData')).toContainText('echo hello');
    await expect(pool.control('userData')).not.toContainText('node-ip');
    await expect(tab.part('privateAddresses').locator('input')).toBeChecked();
    await expect(tab.part('privateAddresses').locator('.checkbox-container')).toHaveClass(/disabled/);
    await tab.addPool();
    await pool.control('serverLabel').getByRole('button', { name: 'Remove' }).click();
    await tab.save();

    const [kept, added] = rancher.pools('shop').map(({ config }) => config);
    expect(kept).toStrictEqual(first);
    expect(load(added.userData)).toEqual({ runcmd: [load(first.userData).runcmd[0]] });
    expect(added.serverLabel ?? []).toEqual([]);
    expect(rancher.cluster('shop').spec.rkeConfig.chartValues).toEqual(spec);
  });

  test('a lost reply and a retry create nothing twice, and a refusal says why', async ({ openDashboard }) => {
    const tab = await openDashboard(EMPTY());
    const { hetzner } = tab;
    await tab.create('shop');
    await tab.part('administrators').fill('203.0.113.7, 10.0.0.1/8');
    await expect(tab.part('preparation')).toContainText('10.0.0.1/8 is unclear');
    await expect(tab.part('prepare')).toBeDisabled();
    await tab.part('administrators').fill(' 203.0.113.7, ');

    hetzner.fail({ method: 'POST', path: 'networks', kind: 'disconnect', stored: true });
    hetzner.fail({
      method: 'POST',
      path: 'firewalls',
      status: 403,
      code: 'resource_limit_exceeded',
      times: 1,
    });
    await tab.part('prepare').click();
    await expect(tab.part('preparation')).toContainText('limit of firewalls');
    await expect(tab.part('prepare')).toHaveText('Create Firewall');
    await tab.part('prepare').click();
    await expect(tab.pool.control('firewalls')).toContainText('shop');

    expect(hetzner.project.networks).toHaveLength(1);
    expect(
      hetzner.project.firewalls.map(({ rules }) =>
        rules.map(({ port, source_ips }) => `${port} ${source_ips[0]}`),
      ),
    ).toEqual([['80 0.0.0.0/0', '443 0.0.0.0/0', '22 203.0.113.7/32', '6443 203.0.113.7/32']]);
  });
});

test('without cloud-init the form says what is needed, and offers no firewall that would cut nodes off', async ({
  openDashboard,
}) => {
  const tab = await openDashboard({
    ...EMPTY(),
    installation: { annotations: { privateCredentialFields: 'apiToken' } },
  });
  await tab.create('shop');
  await expect(tab.part('privateAddresses')).toContainText('Rancher 2.12 or later');
  await expect(tab.part('preparation')).toContainText('No firewall');
  await tab.part('prepare').click();
  await expect(tab.pool.control('networks')).toContainText('shop');
  await tab.save();

  expect(postsOf(tab)).toEqual(['networks']);
  expect(tab.rancher.pools('shop')[0].config.userData).toBe('');
  expect(JSON.stringify(tab.rancher.writes)).not.toContain(TOKEN);
});

test('opening and saving a hand-made cluster keeps all its chart values', async ({ openDashboard }) => {
  const chartValues = {
    'rke2-calico': { installation: { calicoNetwork: { mtu: 1300 } } },
    'rke2-coredns': { replicaCount: 3 },
    'rke2-ingress-nginx': { controller: { service: { enabled: true } } },
  };
  const tab = await openDashboard(
    withPools([{ config: { networks: ['4001'] } }], { rkeConfig: { chartValues } }),
  );
  const before = structuredClone(tab.rancher.pools('old')[0].config);
  await tab.edit('old');
  await tab.pool.ready();
  await expect(tab.part('privateAddresses').locator('input')).not.toBeChecked();
  await expect(tab.part('prepare')).toHaveCount(0);
  await tab.save();

  expect(tab.rancher.cluster('old').spec.rkeConfig.chartValues).toEqual(chartValues);
  expect(tab.rancher.pools('old')[0].config).toStrictEqual(before);
});

test('the pools stay where they are when a late list arrives', async ({ openDashboard }) => {
  const gate = new Gate();
  const faults = ['networks', 'pricing'].map((path) => ({ path, kind: 'held', gate }));
  const tab = await openDashboard({ hetzner: { faults } });
  await tab.create('shop');
  await expect(tab.part('preparation')).toContainText("needs Hetzner's lists");
  const before = await tab.pool.root.boundingBox();

  gate.open();
  await expect(tab.part('prepare')).toBeEnabled();
  await expect(tab.part('cluster-price')).toBeVisible();
  expect(Math.abs((await tab.pool.root.boundingBox())!.y - before!.y)).toBeLessThanOrEqual(20);
});
