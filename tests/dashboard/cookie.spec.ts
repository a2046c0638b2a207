import { TOKEN } from '../../sandbox/hetzner';
import { takeCookieLeaks } from '../support/cookies';
import { expect, LAPTOP, test, withPools } from './support';
import { ClusterTab } from './support/cluster-tab';

test('behind a gateway, a typed token creates the cluster, and is stored nowhere', async ({
  openDashboard,
}) => {
  const tab = await openDashboard({ viewport: LAPTOP });
  const { rancher, hetzner } = tab;
  rancher.login.gateway = 'page';
  await tab.create('shop');
  await expect(tab.part('cookie-choice')).toBeInViewport({ ratio: 1 });
  expect(hetzner.requests).toEqual([]);
  await tab.part('pageToken').fill(TOKEN);
  await tab.part('pageToken').press('Enter');
  await tab.pool.ready();
  await tab.save();
  expect(rancher.cluster('shop').spec.cloudCredentialSecretName).toBe('cattle-global-data:cc-1');
  expect(JSON.stringify(rancher.writes)).not.toContain(TOKEN);
});

test("a cluster's tab asks too, and sends the cookie only after a yes", async ({ openDashboard }) => {
  const tab = await openDashboard(withPools([{}], { isRunning: true }));
  const servers = new ClusterTab(tab);
  tab.rancher.login.gateway = 'status';
  await servers.open('old');
  await expect(servers.part('cookie-choice')).toBeVisible();
  expect(tab.hetzner.requests).toEqual([]);
  await servers.part('confirm').click();
  await expect(servers.part('cookie-choice')).toBeHidden();
  await servers.settled();
  await tab.allReplies();
  expect(takeCookieLeaks(tab.hetzner)).not.toEqual([]);
});
