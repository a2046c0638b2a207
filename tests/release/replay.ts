// Opens what a release saved in today's sessions, which are all that the forms decide by.
import { load } from 'js-yaml';
import { keptChartValues } from '../../core/recipe/chart-values';
import { Accounts } from '../../core/session/accounts';
import { ClusterSession } from '../../core/session/cluster-session';
import { soundInstallation } from '../../sandbox/dashboard/installation';
import { makeProject } from '../../sandbox/hetzner';
import type { TemplateSeed } from '../../sandbox/rancher';
import type { SavedCluster } from '../../scripts/releases/saved-by';
import { controlOf, formOf, openTemplate } from '../unit/support/forms';
import { arrival, Hetzner, OURS } from '../unit/support/hetzner';

/** QUnit's or Node's. */
type Assertions = Pick<Assert, 'deepEqual'>;

const errorsIn = (problems) => problems.filter(({ severity }) => severity === 'error');

export function projectOf({ recipe }: SavedCluster) {
  const project = makeProject();
  project.networks.push(...(recipe?.created.networks ?? []));
  project.firewalls.push(...(recipe?.created.firewalls ?? []));
  return project;
}

export async function replayTemplate(assert: Assertions, { hetznerConfig, labels }: TemplateSeed) {
  const { session, save } = await openTemplate({ stored: hetznerConfig, nodeLabels: labels });
  assert.deepEqual(session.view.connection.status, 'ready');
  assert.deepEqual(errorsIn(session.view.problems), []);
  for (const key of ['networks', 'userData', 'sshPort', 'disablePublicIpv6'])
    assert.deepEqual(controlOf(session, key).value, hetznerConfig[key], `${key} shows`);
  assert.deepEqual(session.view.mirroredLabels, ['lb=ingress']);
  assert.deepEqual(save(), hetznerConfig, 'open and save');
  assert.deepEqual(session.template.nodeLabels, labels);

  session.edit('serverType', 'cx33');
  assert.deepEqual(save(), { ...hetznerConfig, serverType: 'cx33' }, 'an edit');
}

async function openCluster(saved: SavedCluster) {
  const { name, annotations, schema, ...spec } = soundInstallation();
  const nodeDriver = { metadata: { name, annotations }, spec: { ...spec, active: true } };
  const session = new ClusterSession({
    schema,
    accounts: new Accounts(new Hetzner(projectOf(saved)).transport),
    installation: { rancherVersion: 'v2.15.0', nodeDriver },
  });
  const members = [];
  const cluster = { name: saved.name, stored: saved.spec, current: saved.spec };

  function add(pool, mode, config) {
    const setting = { account: { credentialId: OURS }, pool };
    members.push({ id: pool.name, mode, config, stored: setting, current: setting });
    session.show(structuredClone({ members, cluster }));
    return formOf(session, pool.name);
  }
  const pools = saved.spec.rkeConfig.machinePools.map((pool, at) => add(pool, 'edit', saved.configs[at]));
  await arrival();
  return { session, pools, add };
}

export async function replayCluster(assert: Assertions, saved: SavedCluster) {
  const { spec, configs, ownUserData, recipe } = saved;
  const { session, pools, add } = await openCluster(saved);
  const [first] = pools;
  const configsNow = () => pools.map(({ config }) => config);

  assert.deepEqual(first.view.connection.status, 'ready');
  assert.deepEqual(errorsIn([...pools.flatMap(({ view }) => view.problems), ...first.clusterProblems]), []);
  assert.deepEqual(controlOf(first, 'userData').value, ownUserData, 'only their own cloud-init shows');
  assert.deepEqual(configsNow(), configs, 'open and save');
  assert.deepEqual(session.summary, { blockers: [], unchecked: [], doubts: [], replacements: [] });
  assert.deepEqual(session.additions, {}, 'the spec gets nothing');
  assert.deepEqual(keptChartValues(spec, String(spec.kubernetesVersion)), spec.rkeConfig.chartValues);

  first.edit('serverType', 'cx33');
  assert.deepEqual(configsNow(), configs.with(0, { ...configs[0], serverType: 'cx33' }), 'an edit');
  if (!recipe) return;

  const switches = session.clusterView.switches.map(({ key, value }) => [key, value]);
  assert.deepEqual(Object.fromEntries(switches), recipe.choices, 'the switches');
  const scriptOf = ({ userData }) => load(userData).runcmd[0];
  first.edit('userData', '#cloud-config\npackages: [git]\n');
  assert.deepEqual(scriptOf(first.config), scriptOf(configs[0]), 'other cloud-init keeps the address script');
  const added = add({ name: 'added', quantity: 1, workerRole: true }, 'create', {});
  assert.deepEqual(scriptOf(added.config), scriptOf(configs[0]), 'a new pool gets it');
}
