import { quote } from 'shlex';
import { maskTokens } from '../../core/facts';
import type { Patch } from './patch';

const TYPES: Record<string, string> = {
  Cluster: 'clusters.provisioning.cattle.io',
  HetznerConfig: 'hetznerconfigs.rke-machine-config.cattle.io',
  NodeTemplate: 'nodetemplates.management.cattle.io',
};

/** A JSON pointer. The keys are the rules' own, and need no escape. */
const pointerTo = (path: string[]): string => `/${path.join('/')}`;

/**
 * The API server compares a test's text byte for byte with its own JSON, in which Go escapes these characters.
 * Control characters are escaped so that the command is one line, and cannot steer a terminal.
 */
function toJson(value: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[<>&\u2028\u2029\p{Cc}]/gu, escape);
}

function operationsOf({ origin: { resourceVersion }, expected, edits }: Patch): object[] {
  // Unlike a failed test, an old resourceVersion makes the server say that the object has been modified.
  const guards = resourceVersion
    ? [{ op: 'replace', path: '/metadata/resourceVersion', value: resourceVersion }]
    : expected.map(({ path, value }) => ({ op: 'test', path: pointerTo(path), value: value ?? null }));
  const last = new Map(edits.map(({ path, value }) => [pointerTo(path), value]));
  return [...guards, ...[...last].map(([path, value]) => ({ op: 'add', path, value }))];
}

/** Why no command can be given for the object, if none can. */
export function whyNoCommand({
  origin: { address, name, resourceVersion },
  namespace,
}: Patch): string | undefined {
  if (address) return 'Terraform would undo one. Make the changes in its configuration.';
  const identity = `${namespace} ${name} ${resourceVersion}`;
  const isUsable = name && !/\p{Cc}/u.test(identity) && maskTokens(identity) === identity;
  return isUsable ? undefined : 'it has no name that a command could hold. Make the changes in the file.';
}

/** One line for a POSIX shell. No word begins with stored text, so kubectl takes none for an option. */
export function commandOf(patch: Patch): string {
  const object = quote(`${TYPES[patch.origin.kind]}/${patch.origin.name}`);
  const operations = quote(toJson(operationsOf(patch)));
  return `kubectl patch ${object} --namespace=${quote(patch.namespace)} --type=json --patch=${operations}`;
}
