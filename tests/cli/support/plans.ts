import { cluster, config, pool } from './clusters';
import { cli } from './command';
import { asYaml } from './fleet';
import { tempFolder, writeFiles } from './releases';

/** Three servers with etcd, and two workers, by name. */
export function shop(): any {
  const pools = [
    pool('cp', { quantity: 3, workerRole: false }),
    pool('work', { quantity: 2, etcdRole: false, controlPlaneRole: false }),
  ];
  const objects = { cp: config('cp'), work: config('work'), cluster: cluster('shop', pools) };
  const copy: any = structuredClone(objects);
  const { spec } = copy.cluster;
  return {
    ...copy,
    spec,
    rkeConfig: spec.rkeConfig,
    cpPool: spec.rkeConfig.machinePools[0],
    workPool: spec.rkeConfig.machinePools[1],
    more: [],
  };
}

/** An edit that sets each of these paths, such as `work.serverType`. */
export const set = (values: object) => (objects: any) => {
  for (const [path, value] of Object.entries(values)) {
    const keys = path.split('.');
    keys.slice(0, -1).reduce((parent, key) => parent[key], objects)[keys.at(-1)!] = value;
  }
};

export function fileOf(edit: (objects: any) => unknown = () => {}): string {
  const objects = shop();
  edit(objects);
  const all = [objects.cp, objects.work, objects.cluster, ...objects.more].filter(Boolean);
  return all.map((object) => `---\n${asYaml(object)}`).join('');
}

export function planFiles(old: string, next: string, args: string[] = [], env = {}) {
  const cwd = writeFiles(tempFolder(), { 'old.yaml': old, 'new.yaml': next });
  return cli(['plan', 'old.yaml', 'new.yaml', ...args], { cwd, env });
}

export async function planJson(old: string, next: string, args: string[] = [], env = {}) {
  const result = await planFiles(old, next, ['--json', ...args], env);
  if (!result.stdout) throw new Error(result.stderr);
  const report = JSON.parse(result.stdout);
  const all = [...report.drivers, ...report.clusters, ...report.templates];
  const pools = report.clusters.flatMap((each) => each.pools);
  return {
    ...result,
    ...report,
    codes: all.flatMap(({ problems }) => problems.map(({ code }) => code)),
    /** As `name +added -removed ~replaced key,key`. */
    fates: pools.map(({ name, added, removed, replaced, keys }) =>
      `${name} +${added} -${removed} ~${replaced} ${keys.map(({ key }) => key)}`.trim(),
    ),
  };
}

export const inPool = (change) => (it) => Object.assign(it.workPool, change);
export const inRke = (change) => (it) => Object.assign(it.rkeConfig, change);
export const version = (text) => (it) => (it.spec.kubernetesVersion = text);
export const etcd = (quantity) => (it) => (it.cpPool.quantity = quantity);
export const autoscaled = (max, quantity?) => (it) =>
  Object.assign(it.workPool, { quantity, autoscalingMinSize: 1, autoscalingMaxSize: max });
