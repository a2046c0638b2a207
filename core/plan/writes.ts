import { differenceOf } from '../common/difference';
import { compareNames } from '../hetzner/lookup';
import { configNameOf, objectOf, type Cluster, type Pool } from '../model/cluster';
import { addressObjectOf } from '../recipe/address-files';
import { tokenSecretOf } from '../recipe/controller';
import type { ClusterDraft } from './draft';
import { isStored } from './member';
import type { ClusterPlan, Write } from './plan';

/** With the pool's random id at its end, a repeated request cannot make a second config. */
export function newConfigNameOf({ name }: Cluster, { id, spec }: Pool): string {
  const stem = `nc-${name}-${spec.name}`.toLowerCase().replace(/[^a-z\d]+/g, '-');
  return `${stem.slice(0, 53).replace(/-$/, '')}-${id}`;
}

/** Whether the cluster names this machine config or Secret. */
export function uses(cluster: Pick<Cluster, 'spec'>, name: string): boolean {
  const { machinePools, machineSelectorFiles } = cluster.spec.rkeConfig ?? {};
  const configs = machinePools?.map(configNameOf);
  return JSON.stringify([configs, machineSelectorFiles]).includes(JSON.stringify(name));
}

/**
 * What the cluster names comes before it, so that Rancher never finds it lacking. What can be taken back comes before
 * a change that replaces nodes.
 */
export function clusterWritesOf(
  stored: Cluster | undefined,
  draft: ClusterDraft,
  {
    cluster,
    recipe,
    resources,
    outcomes,
  }: Pick<ClusterPlan, 'cluster' | 'recipe' | 'resources' | 'outcomes'>,
): Write[] {
  if (!draft.page && !Object.keys(draft.edits).length) return [];
  const { name, namespace } = cluster;
  const within = { cluster: name, namespace };

  const configs = outcomes.flatMap(({ member, changes }): Write[] => {
    const { spec } = cluster.pools.find(({ id }) => id === member.id) as Pool;
    const target = { kind: 'config', name: configNameOf(spec), pool: spec.name ?? '', ...within } as const;
    if (!isStored(member)) return [{ ...target, action: 'create', values: { ...member.config, ...changes } }];
    return Object.keys(changes).length ? [{ ...target, action: 'update', values: changes }] : [];
  });

  const token = draft.recipe?.token?.trim();
  const secrets = {
    token: token && recipe?.controller ? tokenSecretOf(recipe, cluster, token) : undefined,
    address: recipe?.addressFiles?.holder === 'secret' ? addressObjectOf(recipe, cluster) : undefined,
  };
  const ofSecret = (action: 'create' | 'adopt'): Write[] =>
    (['address', 'token'] as const).flatMap((holds) => {
      const secret = secrets[holds];
      return secret && uses(cluster, secret.metadata.name)
        ? { kind: 'secret', action, name: secret.metadata.name, secret, holds, ...within }
        : [];
    });
  const credentialId = cluster.spec.cloudCredentialSecretName ?? '';

  const difference = differenceOf(stored && objectOf(stored), objectOf(cluster));
  const isGone = ({ spec, config, otherUsers }: Pool): boolean =>
    Boolean(config && !otherUsers?.length) &&
    !uses(cluster, configNameOf(spec)) &&
    !cluster.pools.some((pool) => pool.spec.name === spec.name && !pool.config);

  return [
    ...resources.map(({ standing: _, ...resource }): Write => ({
      kind: 'hetzner',
      action: 'provide',
      resource,
      credentialId,
    })),
    ...configs.filter(({ action }) => action === 'create'),
    ...ofSecret('create'),
    ...configs.filter(({ action }) => action === 'update'),
    ...(difference.length
      ? [{ kind: 'cluster', action: stored ? 'update' : 'create', name, namespace, difference } as const]
      : []),
    ...ofSecret('adopt'),
    ...(stored?.pools ?? [])
      .filter(isGone)
      .map(({ spec }): Write => ({ kind: 'config', action: 'delete', name: configNameOf(spec), ...within })),
  ];
}

/** A new cluster with each config as its write has it, without the defaults that Kubernetes will fill in. Keys are sorted. */
export function asWritten({ cluster, writes }: ClusterPlan): Cluster {
  const configs = new Map(
    writes.flatMap((write) =>
      write.kind === 'config' && 'values' in write
        ? [
            [
              write.name,
              Object.fromEntries(Object.entries(write.values).sort(([a], [b]) => compareNames(a, b))),
            ],
          ]
        : [],
    ),
  );
  return {
    ...cluster,
    pools: cluster.pools.map((pool) => ({ ...pool, config: configs.get(configNameOf(pool.spec)) })),
  };
}
