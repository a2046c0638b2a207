import { openCluster } from '../support/cluster';
import { Hetzner } from '../support/hetzner';

export const SOUND = {
  serverLocation: 'fsn1',
  serverType: 'cx23',
  image: 'ubuntu-24.04',
  firewalls: ['5001'],
  userDataFromFile: true,
};

/** Another pool of the cluster, with a sound config. */
export function sibling(config = {}, pool = {}) {
  return { pool: { name: 'other', quantity: 3, ...pool }, config: { ...SOUND, ...config } };
}

/** Opens a stored pool of three nodes whose config is laid over a sound one, with the lists loaded. */
export async function openPool({
  config = {},
  pool = {},
  siblings = [],
  isNew = false,
  project = undefined,
  ...options
} = {}) {
  const own = {
    pool: { name: 'pool1', quantity: 3, ...pool },
    config: isNew ? {} : { ...SOUND, ...config },
    isNew,
  };
  const { forms } = await openCluster([...siblings, own], { hetzner: new Hetzner(project), ...options });
  return forms.at(-1);
}

export async function problemsOf(options) {
  const { view, clusterProblems } = await openPool(options);
  return [...view.problems, ...clusterProblems];
}

/** A table of `[options, codes]`, one test for each row. */
export function testCodes(QUnit, title, rows) {
  QUnit.test.each(title, rows, async (assert, [options, codes]) => {
    assert.deepEqual(
      (await problemsOf(options)).map(({ code }) => code),
      codes,
    );
  });
}
