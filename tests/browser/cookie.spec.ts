import { TOKEN } from '../../sandbox/hetzner';
import { takeCookieLeaks } from '../support/cookies';
import { expect, test } from './support';

async function withCredential(openRancher, prepare = (_) => undefined) {
  const tab = await openRancher({ credentials: [{ name: 'production', token: TOKEN }] });
  prepare(tab.rancher);
  await tab.add();
  await expect.poll(() => tab.form.options('cloudCredentialId')).toContain('production');
  await tab.form.pick('cloudCredentialId', 'production');
  return tab;
}

test("a credential's lists come with a token of one minute, which is then deleted", async ({
  openRancher,
}) => {
  const { form, rancher } = await withCredential(openRancher);
  await form.part('price').waitFor();
  await expect
    .poll(() => [...new Set(rancher.login.tokens.map(({ ttl, isDeleted }) => `${ttl} ${isDeleted}`))])
    .toEqual(['60000 true']);
});

test('behind a gateway nothing is sent until a token is typed, which is not stored', async ({
  openRancher,
}) => {
  const tab = await withCredential(openRancher, ({ login }) => (login.gateway = 'redirect'));
  const { form, hetzner } = tab;
  await expect(form.part('cookie-choice')).toContainText('without your login cookie');
  await tab.allReplies();
  expect(hetzner.requests).toEqual([]);

  await form.part('pageToken').fill('WRONG'.padEnd(64, '0'));
  await form.part('pageToken').press('Enter');
  await expect(form.part('cookie-choice')).toContainText('Hetzner rejected the API token');
  await form.part('pageToken').fill(` ${TOKEN} `);
  await form.part('pageToken').press('Enter');
  await form.part('price').waitFor();
  await expect(form.part('cookie-choice')).toHaveCount(0);
  await tab.setName('workers');
  const { stored } = await tab.save();
  expect(stored.cloudCredentialId).toBe('cattle-global-data:cc-1');
  expect(JSON.stringify(stored)).not.toContain(TOKEN);
});

test('where Rancher makes no token, the cookie goes only after a yes', async ({ openRancher }) => {
  const tab = await withCredential(openRancher, ({ faults }) => faults.push({ path: /tokens/, status: 403 }));
  await tab.form.part('cookie-choice').waitFor();
  await tab.allReplies();
  expect(tab.hetzner.requests).toEqual([]);
  await tab.form.part('confirm').click();
  await tab.form.part('price').waitFor();
  await tab.allReplies();
  expect(takeCookieLeaks(tab.hetzner)).not.toEqual([]);
});
