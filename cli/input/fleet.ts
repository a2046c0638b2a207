import type { NodeDriver } from '../../core/cluster/installation';
import { InputError } from '../errors';
import { isCluster, readCluster, type StoredCluster } from './cluster';
import { parseDocuments } from './documents';
import { nameOf, readFiles, type InputFile } from './files';
import { isMapping, Node } from './node';
import { isNodeDriver, readNodeDriver } from './node-driver';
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
  nodeDrivers: NodeDriver[];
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
  const counts = { otherDrivers: 0, otherClusters: 0, otherNodeDrivers: 0, otherKinds: 0 };
  return { stored: [], clusters: [], nodeDrivers: [], ...counts, partial: false, configsOnly };
}

/** Tokens are masked here, before anything can quote them. */
export async function readFleet(paths: readonly string[], { configsOnly = false } = {}): Promise<Fleet> {
  const fleet = emptyFleet(configsOnly);
  for await (const file of readFiles(paths)) addFile(fleet, file);
  const read = fleet.stored.length + fleet.clusters.length + fleet.nodeDrivers.length;
  if (fleet.otherKinds && !read && !fleet.otherDrivers && !fleet.otherClusters && !fleet.otherNodeDrivers) {
    throw new InputError(
      `${paths.map(nameOf).join(', ')}: it holds only objects of other kinds. ${expectedBy(fleet)}.`,
    );
  }
  concealTokens(fleet, process.env.HCLOUD_TOKEN);
  return fleet;
}

function expectedBy({ configsOnly }: Fleet): string {
  return configsOnly
    ? "Give it kubectl's YAML or JSON of node templates or HetznerConfigs, or Rancher's /v3 JSON"
    : "Give it kubectl's YAML or JSON, or Rancher's JSON, of node templates, HetznerConfigs, provisioning Clusters or NodeDrivers";
}

export function addFile(fleet: Fleet, file: InputFile): void {
  const documents = parseDocuments(file)
    .map(
      (value, index, all) =>
        new Node(value, all.length > 1 ? `${file.name}, document ${index + 1}` : file.name),
    )
    .filter((document) => document.isSet);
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
