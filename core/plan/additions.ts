import { addressingOf } from '../driver/addressing';
import { textOf, type Config } from '../driver/config';
import { listsOf } from '../hetzner/account';
import type { Catalogue } from '../hetzner/catalogue';
import { networksOf } from '../hetzner/lookup';
import type { Cluster } from '../model/cluster';
import { distributionOf } from '../model/distribution';
import { whyNoInlineUserData } from '../model/installation';
import { deliversAddressScript } from '../model/node-address';
import type { MachinePool } from '../model/spec';
import type { World } from '../model/world';
import { addressSourceOf } from '../recipe';
import { takesCloudInit } from '../recipe/address-files';
import type { AddressSource } from '../recipe/address-script';
import { fitInOneGroup, lacksGroup, type Outfit } from '../recipe/outfit';
import { catalogueWith } from '../recipe/own-resources';
import { routeFor, scriptsForNewPool, type ScriptBasis } from '../recipe/pool-scripts';
import { choicesOf } from '../recipe/recipe';
import { splitUserData, withoutScripts, withScripts, type Scripts } from '../recipe/user-data';
import type { Additions, Member } from './member';

// What the recipe lays over each pool's own config.

export function catalogueOf({ current }: Member, world: World): Catalogue {
  return listsOf(world.catalogues, current.account).catalogue;
}

function additions(scriptsFor: Additions['scriptsFor'], more: Partial<Additions> = {}): Additions {
  return {
    scriptsFor,
    providedFor: () => ({}),
    withOwnResources: (catalogue) => catalogue,
    withoutScripts,
    withScripts: (own) => withScripts(own, scriptsFor(own)),
    ...more,
  };
}

/** For a new pool, until it is known what the cluster gives it. */
export const NO_ADDITIONS = additions(() => ({}));

function storedScriptsOf(config: Config = {}): Scripts {
  return splitUserData(textOf(config, 'userData')).scripts;
}

/** A stored pool keeps the scripts that it has, or goes on without. Only the way out follows its public addresses. */
export function additionsOfStored(member: Member, { spec }: Cluster, world: World): Additions {
  return additions((own) => {
    const stored = storedScriptsOf(member.config);
    const [before, after] = [member.config, own].map((config) => addressingOf(config).hasPublicAddress);
    if (before === after) return stored;
    const basis = {
      ...stored,
      takesCloudInit: takesCloudInit(spec, world.installation),
      catalogue: catalogueOf(member, world),
    };
    return { address: stored.address, route: routeFor(own, basis) };
  });
}

/** Whether new pools are to get their private address from our script. Without a source they cannot, for lack of a range. */
export interface Addresses {
  arePrivate: boolean;
  source?: AddressSource;
}

/** A pool that is added to a stored cluster gets the script if the others set their addresses by cloud-init. */
export function addressesOf(
  cluster: Cluster,
  outfit: Outfit | undefined,
  first: Config,
  catalogue: Catalogue,
  world: World,
): Addresses {
  const { spec } = cluster;
  if (outfit) {
    const { recipe } = outfit;
    return {
      arePrivate: recipe.privateAddresses && !recipe.addressFiles,
      source: addressSourceOf(spec, recipe),
    };
  }
  const configs = cluster.pools.flatMap(({ config }) => config ?? []);
  const ours = configs.map((config) => storedScriptsOf(config).address).find(Boolean);
  if (ours) return { arePrivate: true, source: ours };
  const arePrivate =
    !deliversAddressScript(spec) &&
    !whyNoInlineUserData(world.installation) &&
    choicesOf(spec, configs).privateAddresses &&
    configs.some((config) => addressingOf(config).hasPublicAddress);
  const [network] = networksOf(first, catalogue);
  return {
    arePrivate,
    source: arePrivate && network ? { distribution: distributionOf(spec), range: network.range } : undefined,
  };
}

/** A new etcd pool joins the placement group of the stored ones, while that has room for all. */
function groupOfStored(pool: MachinePool, own: Config, { pools }: Cluster, world: World): Config {
  const group = pools.flatMap(
    ({ spec, config = {} }) => (spec.etcdRole && textOf(config, 'placementGroup')) || [],
  )[0];
  const members = pools
    .filter(({ config = {} }) => textOf(config, 'placementGroup') === group)
    .map(({ spec }) => spec);
  return group && lacksGroup(pool, own, world) && fitInOneGroup([...members, pool])
    ? { placementGroup: group }
    : {};
}

/** `from` is a new cluster's outfit, or the stored cluster that the pool is added to. */
export function additionsOfNew(
  member: Member,
  from: Outfit | Cluster,
  address: AddressSource | undefined,
  world: World,
): Additions {
  const pool = member.current.pool as MachinePool;
  const basis: ScriptBasis = {
    address,
    takesCloudInit: takesCloudInit(from.spec, world.installation),
    catalogue: catalogueOf(member, world),
  };
  return additions(
    (own) => scriptsForNewPool(pool, own, basis),
    'recipe' in from
      ? {
          providedFor: (own) => from.providedFor(pool, own),
          withOwnResources: (catalogue) => catalogueWith(from.resources, catalogue),
        }
      : { providedFor: (own) => groupOfStored(pool, own, from, world) },
  );
}
