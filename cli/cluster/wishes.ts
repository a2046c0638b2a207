import { findResource, type Catalogue } from '../../core/facts';
import { obstaclesOf, type Choices, type Wishes } from '../../core/planning';
import { InputError } from '../errors';

export interface ClusterOptions extends Omit<Wishes, keyof Choices | 'name' | 'administrators' | 'cni'> {
  cni?: string;
  publicAddresses?: boolean;
  cloudController?: boolean;
  ingress?: boolean;
  adminAddresses?: string[];
}

/** The Dashboard's default. RKE2's own is Canal. */
export const DEFAULT_CNI = 'calico';

export function wishesOf(name: string, options: ClusterOptions): Wishes {
  const { publicAddresses, cloudController = false, ingress = false, adminAddresses = [], cni } = options;
  const choices = { privateAddresses: !publicAddresses, controller: cloudController, ingress };
  const obstacles = obstaclesOf(options, {}, choices);
  if (cloudController && obstacles.controller)
    throw new InputError(`--cloud-controller: ${obstacles.controller}`);
  if (ingress && obstacles.ingress) throw new InputError('--ingress needs --cloud-controller.');
  if (cni && options.kubernetesVersion.includes('k3s'))
    throw new InputError('--cni is for RKE2. K3s has its own.');
  if (options.workerType && !options.workers)
    throw new InputError('--worker-type needs at least one worker.');
  return { ...options, ...choices, name, cni: cni ?? DEFAULT_CNI, administrators: adminAddresses };
}

/** Nothing of Hetzner's catalogue is built in, so without a token every default has to be given. */
function requireAll(wishes: Wishes): void {
  const { privateAddresses, workers, network, networkRange, firewall } = wishes;
  const given = {
    '--control-plane-type': wishes.controlPlaneType,
    ...(workers && { '--worker-type': wishes.workerType }),
    '--image': wishes.image,
    ...(privateAddresses && {
      '--network': network,
      '--network-range': networkRange,
      '--firewall': firewall,
    }),
  };
  const absent = Object.entries(given).flatMap(([option, value]) => (value ? [] : option));
  if (!absent.length) return;
  throw new InputError(
    `Set HCLOUD_TOKEN to a token of the project; a read-only one is enough. Without it, also give ${absent.join(', ')}.`,
  );
}

/** Refuses the wishes from which no cluster can be worked out. */
export function requireAnswers(wishes: Wishes, { locations, networks }: Catalogue): void {
  if (!locations) return requireAll(wishes);
  const names = locations.map(({ name }) => name);
  if (!names.includes(wishes.location)) {
    throw new InputError(`Hetzner has no location ${wishes.location}. It has ${names.join(', ')}.`);
  }
  const network = findResource(networks, wishes.network ?? wishes.name);
  if (network && wishes.networkRange && network.range !== wishes.networkRange) {
    throw new InputError(
      `Network ${network.name} has the range ${network.range}. Leave --network-range out.`,
    );
  }
}
