import { module, test } from 'qunit';
import { explanationOf } from '../../core/view/tab/machine-failures';
import { admitMachineConfig, fieldsOf } from '../../sandbox/dashboard/machine-config';
import { schemaOf } from '../../sandbox/driver';
import { config } from '../cli/support/clusters';
import { withHetzner } from '../cli/support/written';
import { Node } from './support/machine';

const SCHEMA = schemaOf('5.0.2');
const refusal = (status, code) => ({ method: 'POST', path: 'servers', status, code });

module("the real driver's log is explained", (hooks) => {
  const live = withHetzner(hooks);

  test.each(
    'for',
    [
      ['project-limit', {}, refusal(403, 'resource_limit_exceeded')],
      ['out-of-stock', {}, refusal(412, 'resource_unavailable')],
      ['token-read-only', {}, { method: 'POST', status: 403, code: 'forbidden' }],
      ['token-rejected', {}, { status: 401, code: 'unauthorized' }],
      ['name-taken', {}, refusal(409, 'uniqueness_error')],
      ['type-gone', { serverType: 'cx11' }],
      ['location-unknown', { serverLocation: 'nowhere' }],
      ['image-gone', { image: 'ubuntu-18.04' }],
      ['reference-gone', { networks: ['gone'] }],
      ['flag-unknown', { disablePublic4: true }],
    ],
    async (assert, [cause, change, fault]) => {
      if (fault) live.hetzner.fail(fault);
      const stored = fieldsOf(admitMachineConfig(config('a', change), SCHEMA), SCHEMA);
      const { log } = await new Node(live.hetzner, 'rke2', stored).create();
      assert.strictEqual(explanationOf(log).cause, cause, log);
    },
  );
});
