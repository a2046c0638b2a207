import { InputError } from '../errors';
import { parseDocuments } from './documents';
import { nameOf, readFiles, type InputFile } from './files';
import { isMapping, Node } from './node';
import {
  fromApiTemplate,
  fromKubernetesTemplate,
  fromMachineConfig,
  MACHINE_CONFIG,
  type Stored,
} from './stored';
import { concealTokens } from './tokens';

const EXPECTED = "Give it kubectl's YAML or JSON of node templates or HetznerConfigs, or Rancher's /v3 JSON";

/** The Hetzner configs in the input, and what else was there. */
export interface Fleet {
  stored: Stored[];
  otherDrivers: number;
  otherKinds: number;
  /** A list was only one page of a longer one. */
  partial: boolean;
}

export function emptyFleet(): Fleet {
  return { stored: [], otherDrivers: 0, otherKinds: 0, partial: false };
}

/** Tokens are masked here, before anything can quote them. */
export async function readFleet(paths: readonly string[]): Promise<Fleet> {
  const fleet = emptyFleet();
  for await (const file of readFiles(paths)) addFile(fleet, file);
  if (fleet.otherKinds && !fleet.stored.length && !fleet.otherDrivers) {
    throw new InputError(
      `${paths.map(nameOf).join(', ')}: it holds only objects of other kinds. ${EXPECTED}.`,
    );
  }
  concealTokens(fleet.stored, process.env.HCLOUD_TOKEN);
  return fleet;
}

export function addFile(fleet: Fleet, file: InputFile): void {
  const documents = parseDocuments(file)
    .map(
      (value, index, all) =>
        new Node(value, all.length > 1 ? `${file.name}, document ${index + 1}` : file.name),
    )
    .filter((document) => document.isSet);
  // This is what a failed kubectl leaves in a pipe, so it must not pass as a healthy fleet.
  if (documents.length === 0) throw new InputError(`${file.name}: it is empty. ${EXPECTED}.`);
  for (const document of documents) add(fleet, document);
}

function add(fleet: Fleet, node: Node): void {
  if (Array.isArray(node.value)) return node.items().forEach((item) => add(fleet, item));
  if (!isMapping(node.value)) throw node.error(`this is not an object. ${EXPECTED}`);
  const { apiVersion, kind, type, items, hetznerConfig } = node.value;

  if (type === 'error' || kind === 'Status') {
    throw node.error(
      'this is an error reply from Rancher. Check the address and the login, and fetch it again',
    );
  } else if (type === 'collection') {
    fleet.partial ||= node.at('pagination').at('next').isSet;
    add(fleet, node.at('data'));
  } else if (items !== undefined) {
    fleet.partial ||= node.at('metadata').at('continue').text() !== '';
    for (const item of node.at('items').items()) add(fleet, item);
  } else if (kind === MACHINE_CONFIG.kind) {
    fleet.stored.push(fromMachineConfig(node));
  } else if (apiVersion === MACHINE_CONFIG.apiVersion) {
    fleet.otherDrivers++;
  } else if (kind === 'NodeTemplate') {
    if (isForHetzner(node, node.at('spec'))) fleet.stored.push(fromKubernetesTemplate(node));
    else fleet.otherDrivers++;
  } else if (/^nodeTemplate$/i.test(node.at('type').text()) || (!kind && !type && hetznerConfig)) {
    if (isForHetzner(node, node)) fleet.stored.push(fromApiTemplate(node));
    else fleet.otherDrivers++;
  } else if (kind || type) {
    fleet.otherKinds++;
  } else {
    throw node.error(`this object has no kind or type. ${EXPECTED}`);
  }
}

function isForHetzner(template: Node, spec: Node): boolean {
  return template.at('hetznerConfig').isSet || spec.at('driver').text() === 'hetzner';
}
