import { InputError } from '../errors';
import { isCluster, readCluster, type StoredCluster } from './cluster';
import { parseDocuments } from './documents';
import { nameOf, readFiles, type InputFile } from './files';
import { isMapping, type Node } from './node';
import { isNodeDriver, readNodeDriver, type StoredNodeDriver } from './node-driver';
import { Origin } from './origin';
import { isRke1Cluster, isRke1Pool, type Rke1Objects } from './rke1';
import {
  fromApiTemplate,
  fromKubernetesTemplate,
  fromMachineConfig,
  MACHINE_CONFIG,
  type Stored,
} from './stored';
import { concealTokens } from './tokens';

/** The Hetzner objects in the input, and what else was there. */
export interface Fleet {
  stored: Stored[];
  clusters: StoredCluster[];
  nodeDrivers: StoredNodeDriver[];
  /** They are counted in `otherKinds` too. */
  rke1: Rke1Objects;
  /** Copies of an object that were dropped for a later one. */
  repeats: number;
  /** All of the input, where `--only` picked these. */
  whole?: Fleet;
  otherDrivers: number;
  otherClusters: number;
  otherNodeDrivers: number;
  otherKinds: number;
  /** A list was only one page of a longer one. */
  partial: boolean;
  /** Clusters and node drivers count as other kinds, so that a fault in one stops no command that has no use for it. */
  configsOnly: boolean;
}

export function emptyFleet(configsOnly = false): Fleet {
  const counts = { otherDrivers: 0, otherClusters: 0, otherNodeDrivers: 0, otherKinds: 0, repeats: 0 };
  const rke1 = { clusters: [], pools: [] };
  return { stored: [], clusters: [], nodeDrivers: [], rke1, ...counts, partial: false, configsOnly };
}

export interface Reading {
  configsOnly?: boolean;
  /** Of an object's copies only the last is kept, as when they are applied. The default with `configsOnly`. */
  once?: boolean;
}

/** Tokens are masked here, before anything can quote them. */
export async function readFleet(
  paths: readonly string[],
  { configsOnly = false, once = configsOnly }: Reading = {},
): Promise<Fleet> {
  const fleet = emptyFleet(configsOnly);
  for await (const file of readFiles(paths)) addFile(fleet, file);
  const read =
    fleet.stored.length +
    fleet.clusters.length +
    fleet.nodeDrivers.length +
    fleet.rke1.clusters.length +
    fleet.rke1.pools.length;
  if (fleet.otherKinds && !read && !fleet.otherDrivers && !fleet.otherClusters && !fleet.otherNodeDrivers) {
    throw new InputError(
      `${paths.map(nameOf).join(', ')}: it holds only objects of other kinds. ${expectedBy(fleet)}.`,
    );
  }
  if (once) dropRepeats(fleet);
  concealTokens(fleet, process.env.HCLOUD_TOKEN);
  return fleet;
}

function dropRepeats(fleet: Fleet): void {
  const lastOf = <Item>(items: Item[], originOf: (item: Item) => Origin): Item[] => {
    const byId = new Map<unknown, Item>();
    for (const item of items) {
      const { kind, name, id } = originOf(item);
      byId.set(name ? `${kind} ${id}` : item, item);
    }
    fleet.repeats += items.length - byId.size;
    return [...byId.values()];
  };
  fleet.stored = lastOf(fleet.stored, ({ origin }) => origin);
  fleet.clusters = lastOf(fleet.clusters, ({ origin }) => origin);
  fleet.nodeDrivers = lastOf(fleet.nodeDrivers, ({ origin }) => origin);
  fleet.rke1.clusters = lastOf(fleet.rke1.clusters, (node) => new Origin(node, 'Cluster'));
  fleet.rke1.pools = lastOf(fleet.rke1.pools, (node) => new Origin(node, 'NodePool'));
}

function expectedBy({ configsOnly }: Fleet): string {
  return configsOnly
    ? "Give it kubectl's YAML or JSON of node templates or HetznerConfigs, or Rancher's /v3 JSON"
    : "Give it kubectl's YAML or JSON, or Rancher's JSON, of node templates, HetznerConfigs, provisioning Clusters or NodeDrivers";
}

export function addFile(fleet: Fleet, file: InputFile): void {
  const documents = parseDocuments(file);
  // This is what a failed kubectl leaves in a pipe, so it must not pass as a healthy fleet.
  if (documents.length === 0) throw new InputError(`${file.name}: it is empty. ${expectedBy(fleet)}.`);
  for (const document of documents) add(fleet, document);
}

function add(fleet: Fleet, node: Node): void {
  if (Array.isArray(node.value)) return node.items().forEach((item) => add(fleet, item));
  if (!isMapping(node.value)) throw node.error(`this is not an object. ${expectedBy(fleet)}`);
  const { apiVersion, items, hetznerConfig, metadata, spec } = node.value;
  const kind = (node.at('kind').text() || node.at('type').text()).normalize('NFKC').trim().toLowerCase();

  if (kind === 'error' || kind === 'status') {
    throw node.error(
      'this is an error reply from Rancher. Check the address and the login, and fetch it again',
    );
  } else if (kind === 'collection') {
    fleet.partial ||= node.at('pagination').at('next').isSet;
    addItems(fleet, node.at('data'));
  } else if (kind === 'list' || items !== undefined) {
    fleet.partial ||= node.at('metadata').at('continue').text() !== '';
    addItems(fleet, node.at('items'));
  } else if (kind === MACHINE_CONFIG.kind.toLowerCase()) {
    fleet.stored.push(fromMachineConfig(node));
  } else if (hetznerConfig || (kind === 'nodetemplate' && driverOf(node) === 'hetzner')) {
    // Known by its content, so that a mistyped kind cannot hide a template from the checks.
    fleet.stored.push(metadata || spec ? fromKubernetesTemplate(node) : fromApiTemplate(node));
  } else if (kind === 'nodetemplate' || apiVersion === MACHINE_CONFIG.apiVersion) {
    if (kind.includes('hetzner')) throw node.at('kind').error(`this must be ${MACHINE_CONFIG.kind}`);
    fleet.otherDrivers++;
  } else if (!fleet.configsOnly && isCluster(node, kind)) {
    const cluster = readCluster(node);
    if (cluster) fleet.clusters.push(cluster);
    else fleet.otherClusters++;
  } else if (!fleet.configsOnly && isNodeDriver(kind)) {
    const nodeDriver = readNodeDriver(node);
    if (nodeDriver) fleet.nodeDrivers.push(nodeDriver);
    else fleet.otherNodeDrivers++;
  } else if (kind) {
    fleet.otherKinds++;
    if (isRke1Cluster(node, kind)) fleet.rke1.clusters.push(node);
    if (isRke1Pool(node, kind)) fleet.rke1.pools.push(node);
  } else {
    throw node.error(`this object has no kind or type. ${expectedBy(fleet)}`);
  }
}

function addItems(fleet: Fleet, list: Node): void {
  if (list.value === undefined) throw list.error('a list needs this key');
  for (const item of list.items()) add(fleet, item);
}

function driverOf(template: Node): string {
  return template.at('spec').at('driver').text() || template.at('driver').text();
}
