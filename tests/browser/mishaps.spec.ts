// The model test of saving a template: a mishap at each request in turn, and a user who presses Save until it is done.
import { TOKEN } from '../../sandbox';
import { chooser, intercept, MISHAPS } from '../support/mishaps';
import { expect, test, withTemplate } from './support';

const TEMPLATES = /\/v3\/nodetemplates?(\/|\?|$)/i;
const MOST_REQUESTS = 4;
const STATUSES = [500, 504, undefined];

/** What someone else stores, by how the form names it. */
const THEIR_EDITS = {
  'SSH User': { hetznerConfig: { sshUser: 'ops' } },
  Labels: { labels: { team: 'data' } },
  Description: { description: 'theirs' },
};

/** Resolves to all that the form said on the way. */
async function saveUntilDone(tab) {
  const said = [];
  const form = tab.modal.locator('form');
  for (let presses = 0; presses < 4; presses++) {
    await tab.saveButton.click();
    await tab.spinner.waitFor({ state: 'hidden' });
    await expect.poll(async () => (await form.isHidden()) || (await tab.errors()).length > 0).toBe(true);
    if (await form.isHidden()) return said.join(' ');
    said.push(...(await tab.errors()));
  }
  throw new Error(`It never saved: ${said.join(' ')}`);
}

for (const mishap of MISHAPS) {
  test(`an edit is stored as shown, with ${mishap} at any request`, async ({ openRancher }) => {
    const choose = chooser(mishap);
    const [seed] = withTemplate({ firewalls: ['5001'] }).templates;
    const templates = Array.from({ length: MOST_REQUESTS }, (_, index) => ({
      ...seed,
      name: `t${index + 1}`,
    }));
    const tab = await openRancher({ templates, credentials: [{ name: 'production', token: TOKEN }] });
    const requests = await intercept(tab.page, TEMPLATES);

    for (let at = 1; at <= MOST_REQUESTS; at++) {
      const name = `t${at}`;
      const [title, theirs] = choose(Object.entries(THEIR_EDITS));
      const methods = [];
      tab.rancher.pushChanges = choose([true, false]);
      await tab.edit(name);
      await tab.form.pick('cloudCredentialId', 'production');
      await tab.form.pick('serverType', 'cx33');
      const edit = () => tab.rancher.templates.edit(name, theirs);
      requests.arm({
        mishap,
        at,
        status: choose(STATUSES),
        edit,
        onPass: (request) => methods.push(request.method()),
      });
      const said = await saveUntilDone(tab);
      const hasStruck = requests.disarm();

      const stored = tab.rancher.templates.stored.filter((each) => each.name === name);
      expect(stored, `request ${at}`).toMatchObject([
        {
          cloudCredentialId: expect.stringContaining('cc-'),
          hetznerConfig: { serverType: 'cx33', firewalls: ['5001'], apiToken: '' },
        },
      ]);
      if (!hasStruck) return expect(at, 'a read and two writes').toBe(4);
      if (mishap !== "someone else's edit") continue;
      // A template has no version, so what is stored between the last read and the write cannot be seen.
      const isUnseen = methods[at - 1] === 'PUT';
      if (!isUnseen) expect(said).toContain(title);
      if (!isUnseen || title === 'SSH User') expect(stored[0], `request ${at}`).toMatchObject(theirs);
    }
    throw new Error('A save took more requests than expected.');
  });

  test(`a new template exists once, with ${mishap} at any request`, async ({ openRancher }) => {
    const choose = chooser(mishap);
    const tab = await openRancher(withTemplate());
    const requests = await intercept(tab.page, TEMPLATES);
    const [{ hetznerConfig }] = withTemplate({ sshUser: 'theirs' }).templates;

    for (const [round, status] of STATUSES.entries()) {
      const name = `new${round}`;
      const edit = () => tab.rancher.templates.create({ name, hetznerConfig });
      tab.rancher.pushChanges = choose([true, false]);
      await tab.form.start(name);
      await tab.form.pick('serverType', 'cx33');
      // Creating takes one request. The look that follows a mishap may fail too.
      requests.arm({ mishap, at: 1, status, edit });
      if (choose([true, false]))
        tab.rancher.faults.push({ method: 'GET', path: TEMPLATES, status: 500, times: 1 });
      await saveUntilDone(tab);
      expect(requests.disarm()).toBe(true);
      tab.rancher.faults.length = 0;

      const types = tab.rancher.templates.stored
        .filter((each) => each.name === name)
        .map((each) => each.hetznerConfig.serverType);
      expect(types).toEqual(mishap === "someone else's edit" ? ['cx23', 'cx33'] : ['cx33']);
    }
  });
}
