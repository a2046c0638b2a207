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
  } else if (kind) {
    fleet.otherKinds++;
  } else {
    throw node.error(`this object has no kind or type. ${EXPECTED}`);
  }
}

function addItems(fleet: Fleet, list: Node): void {
  if (list.value === undefined) throw list.error('a list needs this key');
  for (const item of list.items()) add(fleet, item);
}

function driverOf(template: Node): string {
  return template.at('spec').at('driver').text() || template.at('driver').text();
}
