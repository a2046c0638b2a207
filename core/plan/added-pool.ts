import { addressingOf } from '../driver/addressing';
import { filtered, isUnset } from '../driver/config';
import { withPools, type Cluster } from '../model/cluster';
import type { World } from '../model/world';
import { newPool, type PoolWish } from '../recipe/new-pool';
import { inheritedFrom } from './cluster-draft';
import type { ClusterDraft } from './draft';

/** The draft that adds a pool of workers. It inherits from the stored pool that is most like it. */
export function withAddedPool(stored: Cluster, wish: PoolWish, world: World): ClusterDraft {
  const likenessOf = ({ spec, config }: Cluster['pools'][number]): number =>
    !config
      ? -1
      : 2 * Number(addressingOf(config).hasPublicAddress === wish.isPublic) +
        Number(spec.workerRole === true);
  const [{ config: model = {} } = {}] = [...stored.pools].sort((a, b) => likenessOf(b) - likenessOf(a));
  const server = filtered(
    model,
    (key) => ['serverType', 'image', 'imageId'].includes(key) && !isUnset(model[key]) && model[key] !== '0',
  );
  const pool = newPool(
    stored,
    wish,
    { workerRole: true },
    { ...inheritedFrom(model), ...server, ...(server.imageId ? { image: '' } : {}) },
    world,
  );
  const { cloudCredentialSecretName } = stored.pools.find(({ config }) => config === model)?.spec ?? {};
  const spec = { ...pool.spec, ...(cloudCredentialSecretName && { cloudCredentialSecretName }) };
  return { base: stored, page: withPools(stored, [...stored.pools, { ...pool, spec }]), edits: {} };
}
