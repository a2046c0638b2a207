// The model test of saving a cluster: a mishap at each request in turn, and a user who says yes, retries or gives up.
import { CLUSTERS_PAGE } from '../../sandbox/dashboard';
import { TOKEN } from '../../sandbox/hetzner';
import { chooser, intercept, MISHAPS } from '../support/mishaps';
import { expect, SOUND_CONFIG, test } from './support';

const OURS =
  /\/v1\/(provisioning\.cattle\.io\.clusters|rke-machine-config\.cattle\.io\.hetznerconfigs|secrets)(\/[^?]*)?$/;
const MOST_REQUESTS = 16;
const STATUSES = [500, 504, undefined];

const poolOf = (rancher, cluster, name) => rancher.pools(cluster).find(({ pool }) => pool.name === name);
const editPool = (rancher, cluster, change) =>
  rancher.editCluster(cluster, ({ spec }) => Object.assign(spec.rkeConfig.machinePools[0], change));

/** What someone else stores, and how to tell that it is still there. */
const THEIR_EDITS = [
  [
    (rancher, name) => rancher.addPool(name, { name: 'theirs', quantity: 3 }, SOUND_CONFIG),
    (rancher, name) => poolOf(rancher, name, 'theirs'),
  ],
  [
    (rancher, name) => editPool(rancher, name, { quantity: 5 }),
    (rancher, name) => poolOf(rancher, name, 'pool1').pool.quantity === 5,
  ],
  [
    (rancher, name) => editPool(rancher, name, { labels: { team: 'data' } }),
    (rancher, name) => poolOf(rancher, name, 'pool1').pool.labels?.team,
  ],
  [
    (rancher, name) => rancher.editConfig(name, 'pool1', { sshUser: 'ops' }),
    (rancher, name) => poolOf(rancher, name, 'pool1').config.sshUser === 'ops',
  ],
  [
    (rancher, name) => rancher.editCluster(name, ({ metadata }) => (metadata.labels = { env: 'prod' })),
    (rancher, name) => rancher.cluster(name).metadata.labels?.env,
  ],
];

/** Presses Save and says yes until the page is left, or until the first error if `givesUp`. Resolves to whether it was saved. */
async function saveUntilDone(tab, { givesUp = false, onQuestion = undefined } = {}) {
  const isLeft = () => new URL(tab.page.url()).pathname.endsWith(CLUSTERS_PAGE);
  for (let presses = 0; presses < 3; presses++) {
    await tab.saveButton.click();
    await expect(tab.errors).toBeHidden();
    for (;;) {
      await expect
        .poll(async () => isLeft() || (await tab.dialog.or(tab.errors).count()) > 0, { intervals: [50] })
        .toBe(true);
      if (isLeft()) return true;
      if (!(await tab.dialog.isVisible())) break;
      const question = await tab.dialog.elementHandle();
      onQuestion?.(await question.innerText());
      await tab.confirm();
      await question.waitForElementState('hidden');
    }
    if (givesUp) break;
    await tab.readyToSave();
  }
  await tab.cancel();
  return false;
}

/** Every config and Secret belongs to exactly one stored cluster, and every one that a cluster names is there. */
function strays(rancher) {
  const named = rancher
    .clusters()
    .flatMap(({ spec }) => spec.rkeConfig ?? [])
    .flatMap((rkeConfig) => [
      ...rkeConfig.machinePools.map(({ machineConfigRef }) => machineConfigRef.name),
      ...(rkeConfig.machineSelectorFiles ?? []).map(({ fileSources }) => fileSources[0].secret.name),
    ]);
  const held = [...rancher.configs(), ...rancher.secrets()].map(({ metadata }) => metadata.name);
  return [
    ...held.filter((name) => named.filter((each) => each === name).length !== 1),
    ...named.filter((name) => !held.includes(name)),
  ];
}

test.describe.configure({ timeout: 600_000 });

for (const mishap of MISHAPS) {
  test(`an edit stores what was shown and agreed, with ${mishap} at any request`, async ({
    openDashboard,
  }) => {
    const choose = chooser(mishap);
    const pools = [{ config: SOUND_CONFIG }, { config: SOUND_CONFIG }];
    const clusters = Array.from({ length: MOST_REQUESTS }, (_, index) => ({ name: `c${index + 1}`, pools }));
    const tab = await openDashboard({ clusters });
    const { rancher, pool } = tab;
    const requests = await intercept(tab.page, OURS);
    await tab.visit(CLUSTERS_PAGE);

    for (let at = 1; at <= MOST_REQUESTS; at++) {
      const name = `c${at}`;
      const [edit, isKept] = choose(THEIR_EDITS);
      const nodes = { read: 3, agreed: undefined, unasked: [] };
      function onPass(request) {
        const { pathname } = new URL(request.url());
        if (request.method() === 'GET' && pathname.endsWith(`/${name}`))
          nodes.read = poolOf(rancher, name, 'pool1').pool.quantity;
        const replaces = request.method() === 'PUT' && pathname.includes('hetznerconfig');
        if (replaces && nodes.read !== nodes.agreed) nodes.unasked.push(nodes.read);
      }

      rancher.pushChanges = choose([true, false]);
      await tab.goTo(`${CLUSTERS_PAGE}/fleet-default/${name}?mode=edit`);
      await pool.pick('serverType', /^cx33/);
      await tab.openTab('pool2');
      await tab.removePool();
      await tab.addPool();
      await pool.ready();
      requests.arm({ mishap, at, status: choose(STATUSES), edit: () => edit(rancher, name), onPass });
      const onQuestion = (text) =>
        (nodes.agreed = Number(/pool1: (\d) nodes/.exec(text)?.[1] ?? nodes.agreed));
      expect(await saveUntilDone(tab, { onQuestion }), `request ${at}`).toBe(true);
      await expect.poll(() => strays(rancher), `request ${at}`).toEqual([]);
      const hasStruck = requests.disarm();

      const own = rancher.pools(name).filter((each) => each.pool.name !== 'theirs');
      expect(
        own.map(({ pool: each, config }) => [each.name, config.serverType]),
        `request ${at}`,
      ).toEqual([
        ['pool1', 'cx33'],
        ['pool3', 'cx23'],
      ]);
      expect(nodes.unasked, `request ${at}`).toEqual([]);
      if (!hasStruck) return expect(at, 'two readings, three writes and a removal').toBeGreaterThan(10);
      if (mishap === "someone else's edit") expect(isKept(rancher, name), `request ${at}`).toBeTruthy();
    }
    throw new Error('A save took more requests than expected.');
  });

  test(`a new cluster exists whole and once or not at all, with ${mishap} at any request`, async ({
    openDashboard,
  }) => {
    const choose = chooser(mishap);
    const tab = await openDashboard();
    const { rancher } = tab;
    const requests = await intercept(tab.page, OURS);
    await tab.visit(CLUSTERS_PAGE);

    for (let at = 1; at <= MOST_REQUESTS; at++) {
      const name = `c${at}`;
      const find = () => rancher.clusters().find(({ metadata }) => metadata.name === name);
      let theirs;
      function edit() {
        if (find()) return;
        rancher.addCluster({ name, pools: [{ config: SOUND_CONFIG }] });
        theirs = structuredClone(find());
      }

      rancher.pushChanges = true;
      await tab.goTo(`${CLUSTERS_PAGE}/create?type=hetzner`);
      await tab.setName(name);
      await tab.pool.pick('serverType', /^cx33/);
      await tab.flip('controller');
      await tab.part('controllerToken').fill(TOKEN);
      requests.arm({ mishap, at, status: choose(STATUSES), edit });
      const givesUp = mishap === "someone else's edit" || choose([true, false]);
      const isSaved = await saveUntilDone(tab, { givesUp });
      await expect.poll(() => strays(rancher), `request ${at}`).toEqual([]);
      const hasStruck = requests.disarm();

      if (theirs) expect([isSaved, find()], `request ${at}`).toEqual([false, theirs]);
      else if (!givesUp) expect(isSaved, `request ${at}`).toBe(true);
      if (isSaved) {
        expect(rancher.pools(name).map(({ config }) => config.serverType)).toEqual(['cx33']);
        expect(find().spec.rkeConfig.machineSelectorFiles).toHaveLength(1);
      } else if (!theirs) {
        expect(find(), `request ${at}`).toBeUndefined();
      }
      if (!hasStruck) return expect(at, 'a look and three writes').toBeGreaterThan(4);
    }
    throw new Error('A save took more requests than expected.');
  });
}
