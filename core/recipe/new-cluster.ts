import { filtered, isDigits, isUnset, type Config } from '../driver/config';
import { decimalOf } from '../driver/numbers';
import type { Catalogue } from '../hetzner/catalogue';
import { findResource, locationOf } from '../hetzner/lookup';
import { readFirewall, readNetwork } from '../hetzner/replies';
import { firewallsAppliedByLabel } from '../labels/selection';
import type { Cluster, Pool } from '../model/cluster';
import { distributionOf } from '../model/distribution';
import type { ClusterSpec, MachinePool } from '../model/spec';
import { liveDefaults, POOL_DEFAULTS } from './defaults';
import { clusterLabelOf } from './index';
import { configReferenceTo } from './names';
import { firewallFor, networkFor, type NewFirewall, type NewNetwork, type Preparation } from './preparation';
import type { Choices, Recipe } from './recipe';

// A new cluster from a few wishes, as someone would fill the form in.

export interface Wishes extends Choices {
  name: string;
  namespace: string;
  kubernetesVersion: string;
  credential: string;
  location: string;
  cni: string;
  controlPlanes: number;
  workers: number;
  controlPlaneType?: string;
  workerType?: string;
  image?: string;
  /** A name or an id. Without one, the network and the firewall are named after the cluster. */
  network?: string;
  firewall?: string;
  /** For a network that is yet to be created, or whose list is unknown. */
  networkRange?: string;
  administrators: readonly string[];
}

export interface NewCluster {
  /** Without what the recipe adds. */
  page: Cluster;
  network: Recipe['network'];
  /** What the configs name, and the project does not have yet. */
  missing: Preparation;
}

interface Provided<Missing> {
  reference?: string;
  missing?: Missing;
}

function wishedPoolsOf(wishes: Wishes): { pool: MachinePool; serverType?: string }[] {
  const { controlPlanes, workers } = wishes;
  const pool = (name: string, quantity: number, roles: MachinePool): MachinePool => ({
    name,
    quantity,
    ...roles,
    machineConfigRef: configReferenceTo(`${wishes.name}-${name}`),
  });
  const roles = { etcdRole: true, controlPlaneRole: true, ...(!workers && { workerRole: true }) };
  return [
    { pool: pool('control-plane', controlPlanes, roles), serverType: wishes.controlPlaneType },
    { pool: pool('workers', workers, { workerRole: true }), serverType: wishes.workerType },
  ].filter((each) => each.pool.quantity);
}

/** The driver reads digits as an id. */
function ownNameOf({ name }: Wishes): string {
  return isDigits(name) ? `cluster-${name}` : name;
}

function networkOf(
  wishes: Wishes,
  spec: ClusterSpec,
  catalogue: Catalogue,
): Provided<NewNetwork> & Pick<Recipe, 'network'> {
  const { networks } = catalogue;
  const { networkRange: range } = wishes;
  const reference = wishes.network ?? (wishes.privateAddresses ? ownNameOf(wishes) : undefined);
  if (!reference) return {};
  if (!networks)
    return { reference, network: range ? { id: reference, range, subnets: [range] } : undefined };

  const found = findResource(networks, reference);
  const zone = locationOf({ serverLocation: wishes.location }, catalogue)?.zone;
  const free = !found && zone && !decimalOf(reference) && networkFor(wishes.name, zone, spec, networks);
  if (!free) return { reference, network: found };
  const subnet = { ...free.subnets[0], ...(range && { ip_range: range }) };
  const missing: NewNetwork = {
    ...free,
    name: reference,
    ip_range: range ?? free.ip_range,
    subnets: [subnet],
  };
  return {
    reference,
    missing,
    network: { id: reference, range: missing.ip_range, subnets: [subnet.ip_range] },
  };
}

function firewallOf(wishes: Wishes, labelled: Config, catalogue: Catalogue): Provided<NewFirewall> {
  const { name, firewall, privateAddresses, ingress, administrators } = wishes;
  // The recipe's firewall would cut off nodes that talk over their public addresses.
  if (!privateAddresses) return { reference: firewall };
  const reference = firewall ?? ownNameOf(wishes);
  const { firewalls } = catalogue;
  if (!firewalls || decimalOf(reference) || findResource(firewalls, reference)) return { reference };
  if (!firewall && firewallsAppliedByLabel(labelled, catalogue, 'rke2').length) return {};
  return { reference, missing: { ...firewallFor(name, { web: !ingress, administrators }), name: reference } };
}

export function newCluster(wishes: Wishes, catalogue: Catalogue, now: number): NewCluster {
  const { name, namespace, kubernetesVersion, location } = wishes;
  const pools = wishedPoolsOf(wishes);
  const hasCni = distributionOf({ kubernetesVersion }) === 'rke2';
  const base: ClusterSpec = {
    kubernetesVersion,
    cloudCredentialSecretName: wishes.credential,
    rkeConfig: {
      machinePools: pools.map(({ pool }) => pool),
      ...(hasCni && { machineGlobalConfig: { cni: wishes.cni } }),
    },
  };

  const labelled: Config = { serverLabel: [clusterLabelOf(name) ?? []].flat() };
  const { network, ...attached } = networkOf(wishes, base, catalogue);
  const firewall = firewallOf(wishes, labelled, catalogue);

  const configured = pools.map(({ pool, serverType }): Pool => {
    const { image } = wishes;
    const picked: Config = {
      serverLocation: location,
      ...(serverType && { serverType }),
      ...(image && (isDigits(image) ? { imageId: image, image: '' } : { image })),
    };
    const own: Config = {
      ...liveDefaults(picked, catalogue, now),
      ...picked,
      networks: attached.reference && [attached.reference],
      firewalls: firewall.reference && [firewall.reference],
      ...labelled,
      ...POOL_DEFAULTS,
    };
    const isWritten = (key: keyof Config): boolean => key in picked || !isUnset(own[key]);
    return { id: pool.name ?? '', spec: pool, config: filtered(own, isWritten) };
  });
  const missing = { network: attached.missing, firewall: firewall.missing };
  return { page: { name, namespace, spec: base, pools: configured }, network, missing };
}

/** The project as it will be once what is missing has been created. */
export function catalogueWith({ network, firewall }: Preparation, catalogue: Catalogue): Catalogue {
  const { networks = [], firewalls = [] } = catalogue;
  return {
    ...catalogue,
    ...(network && { networks: [...networks, readNetwork({ ...network, id: network.name })] }),
    ...(firewall && { firewalls: [...firewalls, readFirewall({ ...firewall, id: firewall.name })] }),
  };
}
