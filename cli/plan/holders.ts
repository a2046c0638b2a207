import { isEqual, object, objects, text, valueAt, type Json } from '../../core/facts';
import type { LinkedCluster } from '../audit/links';
import { Origin } from '../input/origin';
import type { Side } from './side';

// The Secrets and ConfigMaps from which Rancher writes files onto a cluster's nodes.

interface Reference {
  kind: string;
  name: string;
}

function referencesOf({ spec }: LinkedCluster): Reference[] {
  const sources = (spec.rkeConfig?.machineSelectorFiles ?? []).flatMap((each) =>
    objects(valueAt(each, 'fileSources')),
  );
  const registries = Object.values(object(valueAt(spec, 'rkeConfig.registries.configs')));
  const named = (kind: string, within: unknown[], path: string): Reference[] =>
    within.map((each) => ({ kind, name: text(valueAt(each, path)) })).filter(({ name }) => name);
  return [
    ...named('ConfigMap', sources, 'configMap.name'),
    ...named('Secret', sources, 'secret.name'),
    ...named('Secret', registries, 'authConfigSecretName'),
    ...named('Secret', registries, 'tlsSecretName'),
  ];
}

/** The bytes of each file, in whichever of its fields the object gives them. */
function filesOf({ kind, data, binaryData, stringData }: Json): Json {
  const decoded = (files: unknown, encoding: BufferEncoding): [string, string][] =>
    Object.entries(object(files)).map(([key, value]) => [
      key,
      Buffer.from(String(value), encoding).toString('hex'),
    ]);
  return Object.fromEntries([
    ...decoded(data, kind === 'Secret' ? 'base64' : 'utf8'),
    ...decoded(binaryData, 'base64'),
    ...decoded(stringData, 'utf8'),
  ]);
}

/** Rancher uses the files only for the clusters that these annotations admit. */
function admissionOf({ metadata }: Json): Json {
  const annotations = Object.entries(object(object(metadata).annotations));
  return Object.fromEntries(annotations.filter(([key]) => key.startsWith('rke.cattle.io/')));
}

function finderOf({ fleet, idOf }: Side): (namespace: string, reference: Reference) => Json | undefined {
  const byId = new Map(
    fleet.holders.map((node) => {
      const origin = new Origin(node, node.at('kind').text());
      return [`${origin.kind} ${idOf(origin)}`, node];
    }),
  );
  return (namespace, { kind, name }) => {
    const node = byId.get(`${kind} ${idOf({ namespace, name })}`);
    return node && { files: filesOf(node.mapping()), admission: admissionOf(node.mapping()) };
  };
}

/** Names those of a cluster that differ between its two copies, as `kind/name`. */
export type HolderComparer = (before: LinkedCluster, after: LinkedCluster) => string[];

export function holderComparerOf(old: Side, next: Side): HolderComparer {
  const [findOld, findNext] = [finderOf(old), finderOf(next)];
  return (before, after) => {
    // Where kubectl has printed a side, what it lacks was just not asked for.
    const isFromServer = [before, after].some(({ origin }) => origin.resourceVersion);
    const differing = referencesOf(after).filter((reference) => {
      const [from, to] = [findOld(before.namespace, reference), findNext(after.namespace, reference)];
      return !(isFromServer && !(from && to)) && !isEqual(from, to);
    });
    return [...new Set(differing.map(({ kind, name }) => `${kind}/${name}`))];
  };
}
