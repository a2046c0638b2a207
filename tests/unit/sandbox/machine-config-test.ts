import QUnit from 'qunit';
import { admitMachineConfig } from '../../../sandbox/dashboard/machine-config';
import { schemaOf } from '../../../sandbox/driver';

const admit = (config) => admitMachineConfig({ metadata: {}, ...config }, schemaOf('5.0.2'));

QUnit.module("sandbox: the fake Rancher's HetznerConfig", () => {
  QUnit.test('fills in absent keys, keeps empty and null ones, and prunes unknown ones', (assert) => {
    const stored = admit({ sshUser: '', firewalls: null, unknown: 'x' });
    assert.propContains(stored, { serverType: 'cx11', autoSpread: false, sshUser: '', firewalls: null });
    assert.false('unknown' in stored || 'networks' in stored);
  });

  QUnit.test.each(
    'refuses a wrong type',
    [{ networks: '1' }, { firewalls: '' }, { networks: [1] }, { sshPort: 22 }, { autoSpread: 'true' }],
    (assert, config) => assert.throws(() => admit(config), /must be of type/),
  );
});
