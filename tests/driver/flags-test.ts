import { module, test } from 'qunit';
import { FIELDS } from '../../core/driver/fields';
import { flagName } from '../../core/driver/flags';
import { driverOfName } from '../../core/driver/identify';
import { declaredFlags, schemaOf } from '../../sandbox/driver';
import { INSTALLED_RELEASES, runMachine } from './support/machine';

/** In the help a switch has nothing after its name, a text a space and its default, and a list a pattern. */
async function flagsInHelp(release: string, driver: string) {
  const { log } = await runMachine(release, ['create', '--driver', driver, '--help']);
  return [...log.matchAll(/^ +--([\w-]+)( [^\t]*)?\t/gm)].map(([, flag, rest]): [string, object] => {
    if (rest === undefined) return [flag, { type: 'boolean', default: false }];
    if (rest.startsWith(' [')) return [flag, { type: 'array[string]' }];
    return [flag, { type: 'string', default: JSON.parse(rest.trim() || '""') }];
  });
}

/** The driver `none` shows which flags are rancher-machine's own. */
async function realFlags(release: string) {
  const common = new Map(await flagsInHelp(release, 'none'));
  return Object.fromEntries((await flagsInHelp(release, 'hetzner')).filter(([flag]) => !common.has(flag)));
}

module("a real driver's flags and defaults", () => {
  for (const release of INSTALLED_RELEASES) {
    test(`are those of our table and of the fake Rancher: ${release}`, async (assert) => {
      assert.timeout(120_000);
      const real = await realFlags(release);
      const ours = Object.entries(driverOfName(release).schema).map(([key, field]) => [
        FIELDS[key].misnamedFlag ?? flagName(key).slice(2),
        field,
      ]);
      const fields = Object.values(schemaOf(release));
      const faked = [...declaredFlags(release).keys()].map((flag, at) => [flag, fields[at]]);

      assert.deepEqual(Object.fromEntries(ours), real);
      assert.deepEqual(Object.fromEntries(faked), real);
    });
  }
});
