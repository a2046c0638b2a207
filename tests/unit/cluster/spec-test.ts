import { module, test } from 'qunit';
import { ALL_ROLES, judge, SERVERS, testClusters } from './support';

const labelled = (labels) => ({
  pools: [[{ serverLabel: Object.keys(labels).map((key) => `${key}=${labels[key]}`) }, { labels }]],
});
const credential = (cloudCredentialSecretName) => ({ cluster: { cloudCredentialSecretName } });
const named = { machineConfigRef: { name: 'nc-a' } };

module('the cluster', () => {
  testClusters('its spec', {
    'is sound': [{ facts: { name: 'shop' } }, []],
    'has no version': [{ cluster: { kubernetesVersion: '' } }, ['error version-missing cluster']],
    "has Kubernetes' own version": [
      { cluster: { kubernetesVersion: 'v1.33.4' } },
      ['error version-missing cluster'],
    ],
    'has a name that Rancher refuses': [{ facts: { name: 'c-abcde' } }, ['error cluster-name cluster']],
    'has no worker': [{ pools: [[{}, SERVERS]] }, ['error role-missing cluster'], /worker role/],
    'has only an empty worker pool': [
      {
        pools: [
          [{}, SERVERS],
          [{}, { quantity: 0 }],
        ],
      },
      ['error role-missing cluster'],
    ],
    "has another driver's workers": [
      { pools: [[{}, SERVERS]], facts: { otherPools: [{ pool: { name: 'x', workerRole: true } }] } },
      [],
    ],
    'has a pool without a role': [
      { pools: [[{}], [{}, { workerRole: false }]] },
      ['error pool-invalid cluster'],
    ],
    'has two pools of one name': [{ pools: [[{}], [{}, { name: 'a' }]] }, ['error pool-invalid cluster']],
    'names a missing config': [
      {
        facts: {
          otherPools: [{ pool: { name: 'x', quantity: 2, ...ALL_ROLES, ...named }, isConfigMissing: true }],
        },
      },
      ['error config-missing cluster'],
      /nc-a/,
    ],
    "names another cluster's config": [
      { pools: [[{}, named]], facts: { otherUsers: { 'nc-a': ['blog'] } } },
      ['error config-shared cluster'],
      /cluster blog/,
    ],
    'names its own': [{ pools: [[{}, named]], facts: { otherUsers: { 'nc-a': [], 'nc-b': ['blog'] } } }, []],
    "has a credential's bare name": [
      credential('cc-abcde'),
      ['error credential-unfound cluster'],
      /cattle-global-data:cc-abcde/,
    ],
    'has it with a slash': [credential('cattle-global-data/cc-abcde'), ['error credential-unfound cluster']],
    'has a Secret of its own namespace': [credential('hetzner-token'), []],
    'has no credential': [credential(undefined), ['error credential-unfound cluster']],
    'has one in each pool': [
      { ...credential(undefined), pools: [[{}, { cloudCredentialSecretName: 'cattle-global-data:cc-a' }]] },
      [],
    ],
    'has a label that stops the kubelet': [
      labelled({ 'node-role.kubernetes.io/ingress': 'true' }),
      ['error label-stops-kubelet a'],
    ],
    'has one for all nodes': [
      { cluster: { rkeConfig: { machineGlobalConfig: { 'node-label': ['a=b', 'k8s.io/c=d'] } } } },
      ['error label-stops-kubelet cluster'],
    ],
    'has one that a kubelet may set': [labelled({ 'node.kubernetes.io/ingress': 'true' }), []],
  });

  test.each(
    'an empty autoscaled pool is told the capacity keys of its own autoscaler',
    {
      "Rancher's": [
        { autoscalingMinSize: 0, autoscalingMaxSize: 4 },
        'capacity.cluster-autoscaler.kubernetes.io/cpu',
      ],
      "Cluster API's provider": [
        {
          machineDeploymentAnnotations: {
            'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size': '4',
          },
        },
        'capacity.cluster-autoscaler.kubernetes.io/cpu',
      ],
      'the Rancher provider': [
        { machineDeploymentAnnotations: { 'cluster.provisioning.cattle.io/autoscaler-max-size': '4' } },
        'cluster.provisioning.cattle.io/autoscaler-resource-cpu',
      ],
    },
    async (assert, [bounds, key]) => {
      const { problems, forms } = await judge({ pools: [[{}], [{}, { quantity: 0, ...bounds }]] });
      assert.deepEqual(
        [problems.map(({ code }) => code), forms[1].view.capacity.annotations[key]],
        [['autoscaler-capacity'], '2'],
      );
    },
  );
});
