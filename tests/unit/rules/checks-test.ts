import { module, test } from 'qunit';

import { CODES } from '../../../core/model/codes';
import { messageOf } from '../../../core/model/finding';
import { driverOfName } from '../../../core/driver/identify';
import { allowOut, firewall, makeProject, network } from '../../../sandbox/hetzner';
import { catalogueOf } from '../support/hetzner';
import { check } from './support';
import { SOUND } from '../support/forms';
import { CASES as UPSTREAM_CASES } from './cases';
import { OTHER_DRIVER_CASES } from './other-driver-cases';
import { SPELLING_CASES } from './spelling-cases';

const CASES = [...UPSTREAM_CASES, ...OTHER_DRIVER_CASES, ...SPELLING_CASES];

function project() {
  const made = makeProject({ networks: 7 });
  made.networks.push(
    { ...network(4100, 'crowded', '10.8.0.0/16', 'eu-central'), servers: [...Array(100).keys()] },
    {
      ...network(4101, 'with-nat', '10.9.0.0/16', 'eu-central'),
      routes: [{ destination: '0.0.0.0/0', gateway: '10.9.0.2' }],
    },
  );
  made.firewalls.push(...['a', 'b', 'c'].map((name, index) => firewall(5100 + index, name, [])));
  made.firewalls.push(firewall(5110, 'mail-out', [allowOut('587')]));
  const copyOf = (name, change) => ({
    ...made.images.find((image) => image.name === name && image.architecture === 'x86'),
    ...change,
  });
  made.images.push(
    copyOf('debian-12', { id: 1900, name: 'x86-only' }),
    copyOf('fedora-43', { id: 1901, name: 'ending' }),
  );
  return made;
}

module('checks', (hooks) => {
  let catalogue;
  hooks.before(async () => (catalogue = await catalogueOf(project())));

  function problemsOf(change, { release = '5.0.2', engine = 'rke1', ...rest } = {}) {
    const driver = driverOfName(release);
    const pool = engine === 'rke2' && { apiToken: '', userDataFromFile: !release.startsWith('zsys') };
    const config = { ...SOUND, firewalls: ['base'], ...pool, ...change };
    return check({ config, engine, driver, catalogue, ...rest });
  }

  for (const [change, expected, surroundings = {}, patch] of CASES) {
    test(`${JSON.stringify(change).slice(0, 90)} ${JSON.stringify(surroundings)}`, (assert) => {
      const problems = problemsOf(change, surroundings);
      assert.deepEqual(
        problems.map(({ severity, code, field }) => `${severity} ${code} ${field}`),
        expected,
      );
      assert.deepEqual(problems[0]?.repair?.patch, patch);
      if (!patch) return;
      const after = problemsOf({ ...change, ...patch }, surroundings);
      assert.deepEqual(
        after.filter(({ code, severity }) => code === problems[0].code || severity === 'error'),
        [],
        'repaired',
      );
    });
  }

  test("every code for a lone config has a case, but for those that need an edit or a pool's size", (assert) => {
    const tested = CASES.flatMap(([, expected]) => expected.map((problem) => problem.split(' ')[1]));
    const codes = Object.keys(CODES);
    assert.deepEqual(
      codes.slice(0, codes.indexOf('driver-name')).filter((code) => !tested.includes(code)),
      ['placement-too-small', 'label-replaced', 'load-balancer-lost', 'firewall-lost'],
    );
  });

  test('without lists, nothing is called missing', (assert) => {
    assert.deepEqual(
      problemsOf({ serverType: 'cx21', image: 'old', networks: ['77'], firewalls: [] }, { catalogue: {} }),
      [],
    );
  });

  test('broken YAML names its line and quotes nothing', (assert) => {
    const message = messageOf(problemsOf({ userData: '#cloud-config\npassword: hunter2\n  b: 1' })[0]);
    assert.true(message.includes('in line 3'), message);
    assert.false(message.includes('hunter2'));
  });
});
