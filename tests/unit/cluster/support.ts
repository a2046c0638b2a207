import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { test } from 'qunit';
import { clusterProblemsOf } from '../../../core/view/cluster-view';
import { allowIn, allowOut, firewall, makeProject } from '../../../sandbox/hetzner';
import { SOUND } from '../pool/support';
import { openCluster } from '../support/cluster';
import { Hetzner } from '../support/hetzner';

export const ALL_ROLES = { etcdRole: true, controlPlaneRole: true, workerRole: true };
export const SERVERS = { ...ALL_ROLES, workerRole: false };
export const K3S = { kubernetesVersion: 'v1.33.4+k3s1' };

/** A YAML example from the manual, so that what it advises is what is judged. */
export function example(page, holding) {
  const blocks = readFileSync(`docs/${page}.md`, 'utf8').matchAll(/^( *)```yaml\n([^]*?)^\1```/gm);
  const texts = [...blocks].map(([, indent, text]) => text.replace(new RegExp(`^${indent}`, 'gm'), ''));
  return texts.find((text) => text.includes(holding));
}

export const PRIVATE = {
  networks: ['4001'],
  firewalls: ['closed'],
  userData: example('networks', 'node-ip'),
};
export const CNI_VALUES = load(example('networks', 'rke2-calico'));

export function withCni(cni, rkeConfig = {}) {
  return { rkeConfig: { ...rkeConfig, machineGlobalConfig: { cni, ...rkeConfig.machineGlobalConfig } } };
}

export const PRIVATE_CLUSTER = withCni('calico', { chartValues: CNI_VALUES });

function project() {
  const made = makeProject();
  const ways = [allowOut('80'), allowOut('443'), allowOut('53', 'udp'), allowOut('123', 'udp')];
  const hosts = ['203.0.113.1/32', '10.0.0.0/16'];
  made.firewalls.push(
    firewall(5100, 'closed', []),
    firewall(5101, 'web-out', ways),
    firewall(5102, 'mail-out', [allowOut('587')]),
    firewall(5103, 'listed-hosts', [allowIn('1-65535', hosts), allowIn('1-65535', hosts, 'udp')]),
  );
  made.networks[0].routes.push({ destination: '0.0.0.0/0', gateway: '10.0.0.2' });
  return made;
}

/** Each pool is `[config, pool]`, laid over a sound config and three nodes. The first has every role. */
export async function judge({ pools = [[{}]], facts = {}, ...options }) {
  const members = pools.map(([config, pool], index) => ({
    config: { ...SOUND, ...config },
    pool: { name: 'abc'[index], quantity: 3, ...(index === 0 && ALL_ROLES), ...pool },
  }));
  const { session, forms } = await openCluster(members, {
    hetzner: Object.assign(new Hetzner(project()), { acceptsAll: true }),
    facts,
    ...options,
  });
  const problems = [
    ...forms.flatMap(({ view }, index) =>
      view.problems.map((problem) => ({ ...problem, place: 'abc'[index] })),
    ),
    ...clusterProblemsOf(session.plan).map((problem) => ({ ...problem, place: 'cluster' })),
  ];
  return { problems, forms };
}

/** Rows of `[cluster, ['severity code place', …], pattern that the messages hold]`. */
export function testClusters(title, rows) {
  test.each(title, rows, async (assert, [options, expected, pattern]) => {
    const { problems } = await judge(options);
    assert.deepEqual(
      problems.map(({ severity, code, place }) => `${severity} ${code} ${place}`),
      expected,
    );
    const messages = problems.map(({ message }) => message).join('\n');
    if (pattern) assert.true(pattern.test(messages), messages);
  });
}
