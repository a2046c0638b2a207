import QUnit from 'qunit';
import { largestSize } from '../../../core/cluster/size';
import { openPool, sibling, testCodes } from './support';

const bounds = (min, max) => ({
  machineDeploymentAnnotations: {
    'cluster.provisioning.cattle.io/autoscaler-min-size': min,
    'cluster.provisioning.cattle.io/autoscaler-max-size': max,
  },
});

QUnit.module('pool size', () => {
  QUnit.test.each(
    'the largest size',
    {
      'adds one for a rolling replacement': [{ quantity: 3 }, 4],
      'is zero for an empty pool': [{ quantity: 0 }, 0],
      'takes an absent quantity for one node': [{}, 2],
      'survives an input that is being retyped': [{ quantity: '' }, 0],
      "takes Rancher's autoscaler maximum": [
        { quantity: 1, autoscalingMinSize: 1, autoscalingMaxSize: 8 },
        9,
      ],
      'takes the annotated maximum': [{ quantity: 1, ...bounds('1', ' 12 ') }, 13],
      'keeps a quantity above the maximum': [{ quantity: 5, ...bounds('1', '2') }, 6],
      'takes a surge of zero': [{ quantity: 1, rollingUpdate: { maxSurge: 0 } }, 1],
      'rounds a percentage up': [{ quantity: 9, rollingUpdate: { maxSurge: '25%' } }, 12],
      'never more than doubles': [{ quantity: 2, rollingUpdate: { maxSurge: 10 } }, 4],
    },
    (assert, [pool, size]) => assert.strictEqual(largestSize(pool), size),
  );

  const spread = { autoSpread: true };
  const volume = { volumes: ['9001'] };
  testCodes(QUnit, 'against the limits', {
    'nine nodes fit a spread group': [{ config: spread, pool: { quantity: 9 } }, []],
    'ten leave no room for a replacement': [
      { config: spread, pool: { quantity: 10 } },
      ['placement-too-small'],
    ],
    'so does an autoscaler maximum of ten': [
      { config: spread, pool: bounds('1', '10') },
      ['placement-too-small'],
    ],
    'two pools fill one automatic group': [
      { config: spread, siblings: [sibling(spread, { quantity: 6 })] },
      ['pools-placement'],
    ],
    'or one group, by name and by id': [
      {
        config: { placementGroup: '7001' },
        siblings: [sibling({ placementGroup: 'control-plane' }, { quantity: 6 })],
      },
      ['pools-placement'],
    ],
    'two small pools do not': [{ config: spread, siblings: [sibling(spread, { quantity: 5 })] }, []],
    'nor do pools without a group': [{ siblings: [sibling({}, { quantity: 60 })] }, []],
  });

  QUnit.test('a volume blocks a single node unless it is replaced without surge', async (assert) => {
    const session = await openPool({ pool: { quantity: 1 } });
    session.repair({ patch: volume });
    assert.strictEqual(session.blockers.length, 1);
    session.resize({ rollingUpdate: { maxSurge: 0 } });
    assert.deepEqual(session.blockers, []);
  });

  QUnit.test('a pool that was too large already can be saved, but not grown', async (assert) => {
    const session = await openPool({ config: spread, pool: { quantity: 10 } });
    assert.deepEqual(session.blockers, []);
    session.resize({ quantity: 11 });
    assert.strictEqual(session.blockers.length, 1);
  });
});

QUnit.module('scaling from zero', () => {
  const builtIn = { quantity: 0, autoscalingMinSize: 1, autoscalingMaxSize: 3 };
  const annotations = {
    'capacity.cluster-autoscaler.kubernetes.io/cpu': '2',
    'capacity.cluster-autoscaler.kubernetes.io/memory': '4G',
    'capacity.cluster-autoscaler.kubernetes.io/ephemeral-disk': '40G',
  };
  const annotated = { ...builtIn, machineDeploymentAnnotations: annotations };

  QUnit.test("Rancher's own autoscaler gets Cluster API's annotations", async (assert) => {
    assert.deepEqual((await openPool({ pool: builtIn })).view.capacity, {
      serverType: 'cx23',
      annotations,
      isApplied: false,
    });
    assert.true((await openPool({ pool: annotated })).view.capacity.isApplied);
    assert.strictEqual((await openPool({ pool: { quantity: 0 } })).view.capacity, undefined);
  });

  testCodes(QUnit, 'warns', {
    'about an empty pool': [{ pool: builtIn }, ['autoscaler-capacity']],
    'about one that may become empty': [{ pool: bounds('0', '5') }, ['autoscaler-capacity']],
    'not about one that keeps a node': [{ pool: bounds('1', '5') }, []],
    'not once it is annotated': [{ pool: annotated }, []],
    'again when its type changes': [
      { pool: annotated, config: { serverType: 'cx33' } },
      ['autoscaler-capacity'],
    ],
  });
});
