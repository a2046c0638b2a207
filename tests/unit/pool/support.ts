import { schemaOf } from '../../../core/driver/schema';
import { PoolSession } from '../../../core/pool/session';
import { storeOf } from '../support/catalogue';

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
  cluster = {},
  project = undefined,
  ...options
} = {}) {
  const surroundings = { pool: { name: 'pool1', quantity: 3, ...pool }, siblings, cluster };
  const session = new PoolSession({
    schema: schemaOf('5.0.2'),
    stored: options.isNew ? {} : { ...SOUND, ...config },
    isNew: false,
    installation: {},
    surroundings,
    ...options,
  });
  session.connect('credential', await storeOf(project));
  return Object.assign(session, {
    resize: (change) => session.update({ ...surroundings, pool: { ...surroundings.pool, ...change } }),
  });
}

export async function problemsOf(options) {
  return (await openPool(options)).view.problems;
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
