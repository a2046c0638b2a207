import { listOf, textOf, type Config } from '../driver/config';
import type { Catalogue } from '../hetzner/catalogue';
import { networksOf } from '../hetzner/lookup';
import type { Cluster, Pool } from '../model/cluster';
import { hasExternalProvider, readController } from '../model/controller';
import { minorOf } from '../model/distribution';
import { nodeAddressOf } from '../model/node-address';
import type { ClusterSpec } from '../model/spec';
import { addressSourceOf, specOf } from '../recipe';
import { PINNED_VERSIONS, pinsFor } from '../recipe/charts';
import { secretNameOf } from '../recipe/names';
import type { Recipe } from '../recipe/recipe';
import { addSettings, CONTROLLER_SETTINGS } from '../recipe/settings';
import { withScript } from '../recipe/user-data';
import { note, type Note } from './note';

// What the recipe adds to a converted cluster: private node addresses and the cloud controller.

export interface Addresses {
  publicAddresses?: boolean;
  /** The range of the pools' network, for when the project's list is unknown. */
  networkRange?: string;
}

function configsOf({ pools }: Cluster): Config[] {
  return pools.map(({ config = {} }) => config);
}

function sharedNetworkOf(
  configs: readonly Config[],
  range: string | undefined,
  catalogue: Catalogue,
): Recipe['network'] {
  if (catalogue.networks) {
    const [first = [], ...others] = configs.map((config) => networksOf(config, catalogue));
    return first.find((network) => others.every((each) => each.includes(network)));
  }
  // A name and an id may mean one network, so only a pool without any is known to be outside.
  const [first = [], ...others] = configs.map((config) => listOf(config, 'networks'));
  const id = first.find((reference) => others.every((each) => each.includes(reference))) ?? first[0];
  return range && id && others.every(({ length }) => length) ? { id, range, subnets: [range] } : undefined;
}

function networkOf(
  cluster: Cluster,
  wanted: Addresses,
  catalogue: Catalogue,
  notes: Note[],
): Recipe['network'] {
  const configs = configsOf(cluster);
  const attached = configs.filter((config) => listOf(config, 'networks').length);
  if (wanted.publicAddresses || !attached.length) return undefined;
  const network = sharedNetworkOf(configs, wanted.networkRange, catalogue);
  const stay = 'so the nodes talk over their public addresses';
  if (network) {
    notes.push(
      note(
        'changed',
        `Cloud-init gives each node its address in ${network.range}, and the CNI uses that network.`,
      ),
    );
  } else if (catalogue.networks || attached.length < configs.length) {
    notes.push(
      note(
        'needed',
        `The pools share no network, ${stay}. Attach one to all templates, or give --public-addresses.`,
      ),
    );
  } else {
    notes.push(
      note('needed', `The network's range is unknown, ${stay}. Set HCLOUD_TOKEN, or give --network-range.`),
    );
  }
  return network;
}

/** With an external provider no node is set up until a controller runs, so that has to come with the cluster. */
function needsController(spec: ClusterSpec, notes: Note[]): boolean {
  if (!hasExternalProvider(spec) || readController(spec)) return false;
  const isPinned = pinsFor(minorOf(spec)) !== undefined;
  notes.push(
    isPinned
      ? note(
          'needed',
          "The cloud provider is external, so Hetzner's cloud controller and volume driver are added. Create their Secret as shown below, and install no second copy.",
        )
      : note(
          'needed',
          `The cloud provider is external. Add a cloud controller to additionalManifest, or take Kubernetes ${PINNED_VERSIONS}.`,
        ),
  );
  return isPinned;
}

export function withRecipe(
  cluster: Cluster,
  wanted: Addresses,
  catalogue: Catalogue,
  notes: Note[],
): { cluster: Cluster; recipe: Recipe } {
  const network = networkOf(cluster, wanted, catalogue, notes);
  const recipe: Recipe = {
    privateAddresses: network !== undefined,
    controller: needsController(cluster.spec, notes),
    ingress: false,
    network,
    location: textOf(cluster.pools[0]?.config ?? {}, 'serverLocation'),
    secretName: secretNameOf(cluster.name),
  };
  const spec = specOf(cluster.spec, recipe);
  if (hasExternalProvider(spec)) addSettings(spec, CONTROLLER_SETTINGS.rke2);

  const source = addressSourceOf(spec, recipe);
  const pools = cluster.pools.map((pool): Pool => {
    const config = withScript(pool.config ?? {}, source);
    if (source && nodeAddressOf(config, spec).kind !== 'private') {
      notes.push(
        note(
          'needed',
          `pool ${pool.spec.name}: userData: It has no place for the script that sets the node address. Make it plain #cloud-config.`,
        ),
      );
    }
    return { ...pool, config };
  });
  return { cluster: { ...cluster, spec, pools }, recipe };
}
