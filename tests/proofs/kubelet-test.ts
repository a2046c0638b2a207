import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { module } from 'qunit';
import { formatLabel, labelFault, parseLabel, type Label } from '../../core/labels/grammar';
import { stopsKubelet } from '../../core/labels/kubelet';
import { exec } from '../cli/support/command';
import { testWith } from '../support/needs';

const ISOLATION = ['--map-root-user', '--net'];
const canIsolate = spawnSync('unshare', [...ISOLATION, 'true']).status === 0;

/** A kubelet judges its flags before it reads its config, and without that config it exits having done nothing. */
async function isRefused(label: Label) {
  const args = ['--config=/nonexistent', `--node-labels=${formatLabel(label)}`];
  const { stderr } = await (canIsolate
    ? exec('unshare', [...ISOLATION, 'kubelet', ...args])
    : exec('kubelet', args));
  if (stderr.includes('failed to validate kubelet flags')) return true;
  if (stderr.includes('failed to load kubelet config file')) return false;
  throw new Error(stderr);
}

async function compare(assert: Assert, labels: Label[]) {
  assert.timeout(180_000);
  const refused: Label[] = [];
  for (const label of labels) if (await isRefused(label)) refused.push(label);
  const ours = labels.filter((label) => stopsKubelet(label.key) || labelFault(label));
  assert.deepEqual(ours.map(formatLabel), refused.map(formatLabel));
  assert.true(
    refused.length > labels.length / 5 && refused.length < labels.length * 0.8,
    'both verdicts occur',
  );
}

const KEYS = `
  role  kubernetes.io  k8s.io  example.com/kubernetes.io
  kubernetes.io/hostname  kubernetes.io/arch  kubernetes.io/os  kubernetes.io/role  kubernetes.io/OS
  beta.kubernetes.io/instance-type  beta.kubernetes.io/arch  beta.kubernetes.io/os  beta.kubernetes.io/hostname
  topology.kubernetes.io/zone  topology.kubernetes.io/region  topology.kubernetes.io/rack
  a.topology.kubernetes.io/zone  kubernetes.io/hostname2
  failure-domain.beta.kubernetes.io/zone  failure-domain.beta.kubernetes.io/region  failure-domain.kubernetes.io/zone
  node.kubernetes.io/a  a.node.kubernetes.io/a  mynode.kubernetes.io/a  node.k8s.io/a
  kubelet.kubernetes.io/a  a.kubelet.kubernetes.io/a
  node-role.kubernetes.io/worker  node-restriction.kubernetes.io/a  app.kubernetes.io/name
  k8s.io/a  a.k8s.io/a  cluster.x-k8s.io/a  mykubernetes.io/a  kubernetes.io.example.com/a  kubernetesxio/a
  Example.com/a  a_b/c  a..b/c  -a/b  /a  a/  a/b/c  _a  a-  A_b.c-9  größe
`
  .trim()
  .split(/\s+/);

const LENGTHS = [63, 64].flatMap((length) => {
  const run = 'a'.repeat(length);
  return [`${run}=a`, `a=${run}`, `${run}.com/a=a`, `${'a'.repeat(length + 190)}/a=a`];
});

const EDGES = [
  ...KEYS.map((key) => `${key}=a`),
  ...LENGTHS,
  ...['=a', 'a=', 'a b=c', 'a=b c', 'a=b=c', 'a=b/c', 'a=-b', 'a=b.', 'a=B_c.d-9'],
].map((entry) => parseLabel(entry)!);

const SEEDED = fc.sample(
  fc
    .tuple(
      fc.constantFrom('', '', 'a.', 'my'),
      fc.constantFrom('', 'node.', 'kubelet.', 'beta.', 'topology.', 'node-role.', 'failure-domain.beta.'),
      fc.constantFrom('kubernetes.io/', 'kubernetes.io/', 'k8s.io/', 'kubernetes.io.', 'x-k8s.io/'),
      fc.constantFrom('os', 'arch', 'zone', 'region', 'hostname', 'instance-type', 'worker'),
      fc.oneof({ weight: 3, arbitrary: fc.constant('a') }, fc.stringMatching(/^[aZ9._/-]{0,3}$/)),
    )
    .map(([start, group, domain, name, value]) => ({ key: start + group + domain + name, value })),
  { seed: 2025, numRuns: 60 },
);

module('a real kubelet refuses the labels that the rules refuse, and no others', () => {
  testWith(['kubelet'], 'at the edges', (assert) => compare(assert, EDGES));
  testWith(['kubelet'], 'in a seeded set', (assert) => compare(assert, SEEDED));
});
