import { dump } from 'js-yaml';
import { differenceOf, isEqual } from '../../common/difference';
import { isMapping, object, objects, text, valueAt, type Json } from '../../common/json';
import { hasSameEffect, keysOf, type Config } from '../../driver/config';
import type { Key } from '../../driver/fields';
import type { DriverSchema } from '../../driver/schema';
import { isRancherLabel } from '../../labels/grammar';
import { objectOf, type Cluster } from '../../model/cluster';
import { brokenLineOf, manifestOf, objectsIn } from '../../model/manifest';
import type { MachinePool } from '../../model/spec';

// What really differs between two copies of an object, of which one may be from Git and one from the API server.

export interface KeyChange {
  key: Key;
  from: unknown;
  to: unknown;
}

/**
 * Kubernetes fills an absent key with the driver's default, and Rancher hashes what is not empty.
 * The order of a list is part of that hash.
 */
export function configChangesOf(before: Config, after: Config, schema: DriverSchema): KeyChange[] {
  return keysOf({ ...before, ...after })
    .map((key) => ({
      key,
      from: before[key] ?? schema[key]?.default,
      to: after[key] ?? schema[key]?.default,
    }))
    .filter(({ from, to }) => !hasSameEffect(from, to));
}

/** Rancher's types cannot tell false or 0 from absent, except under these keys. */
const KEEPS_ZERO = [
  'autoscalingMaxSize',
  'autoscalingMinSize',
  'chartValues',
  'config',
  'ignoreDaemonSets',
  'machineGlobalConfig',
  'rollingUpdate',
];

/** An empty value means something in these. */
const KEEPS_ALL = ['labels', 'matchLabels', 'machineDeploymentAnnotations', 'machineDeploymentLabels'];

function pruned(value: unknown, keepsZero = false): unknown {
  if (Array.isArray(value)) {
    const items = value.map((item) => pruned(item, keepsZero)).filter((item) => item !== undefined);
    return items.length ? items : undefined;
  }
  if (!isMapping(value)) return value || (keepsZero && value !== null && value !== '') ? value : undefined;
  const entries = Object.entries(value).flatMap(([key, each]) => {
    const isKept = KEEPS_ALL.includes(key) && Object.keys(object(each)).length > 0;
    const inner = isKept ? each : pruned(each, keepsZero || KEEPS_ZERO.includes(key));
    return inner === undefined ? [] : [[key, inner]];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function sorted(items: unknown, keyOf: (item: Json) => string): Json[] {
  return objects(items).sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
}

/** The paths that differ, as dotted keys. */
export function pathsBetween(before: unknown, after: unknown): string[] {
  const [from, to] = [pruned(before) ?? {}, pruned(after) ?? {}];
  const [forth, back] = [differenceOf(from, to), differenceOf(to, from)];
  // A mapping that is gone is one difference, but read backwards it names its keys.
  const paths = [
    ...forth.filter(({ to: value }) => value !== undefined),
    ...back.filter(({ from: value }) => value === undefined),
  ];
  return [...new Set(paths.map(({ path }) => path.join('.')))];
}

/** Without its size, which is counted apart, and without what Rancher or its Dashboard write by themselves. */
function poolSettingsOf(pool: MachinePool & { machineOS?: string }): Json {
  return {
    ...pool,
    quantity: null,
    dynamicSchemaSpec: null,
    hostnamePrefix: null,
    machineOS: pool.machineOS === 'linux' ? null : pool.machineOS,
    machineConfigRef: { kind: pool.machineConfigRef?.kind, name: pool.machineConfigRef?.name },
    taints: sorted(pool.taints, ({ key, effect }) => `${key} ${effect}`),
  };
}

export function poolPathsBetween(before: MachinePool, after: MachinePool): string[] {
  return isEqual(before, after) ? [] : pathsBetween(poolSettingsOf(before), poolSettingsOf(after));
}

/** Rancher's webhook adds a file and a flag for the cluster's template of pod security. */
const ADMISSION_FILE = /\/config\/rancher-psact\.yaml/;

const TOOLS = /^([\w.-]+\.)?(kubernetes\.io|helm\.sh|argoproj\.io|fluxcd\.io)\//;

/** As text, so that nothing in them is pruned. If one cannot be read, only the whole text can tell. */
function documentsOf(manifest: string): string | string[] {
  if (brokenLineOf(manifest) !== undefined) return manifest;
  return objectsIn(manifest)
    .filter((each) => Object.keys(each).length > 0)
    .map((each) => dump(each, { sortKeys: true }))
    .sort();
}

function withoutToolKeys(metadata: Record<string, string> = {}): Json {
  return Object.fromEntries(
    Object.entries(metadata).filter(([key]) => !isRancherLabel(key) && !TOOLS.test(key)),
  );
}

function settingsOf({ spec, labels, annotations, status }: Cluster, other: Cluster): Json {
  const { rkeConfig = {} } = spec;
  const isChosen = (value: unknown): boolean => !ADMISSION_FILE.test(JSON.stringify(value ?? null));
  const global = rkeConfig.machineGlobalConfig;
  // It also adds a scheduling class to each agent of a cluster that it has created.
  const agentOf = (key: string): Json => {
    const { schedulingCustomization, ...rest } = object(valueAt(spec, key));
    return !status || valueAt(other.spec, `${key}.schedulingCustomization`)
      ? { ...rest, schedulingCustomization }
      : rest;
  };
  return {
    metadata: { labels: withoutToolKeys(labels), annotations: withoutToolKeys(annotations) },
    spec: {
      ...spec,
      kubernetesVersion: null,
      agentEnvVars: sorted(valueAt(spec, 'agentEnvVars'), ({ name }) => text(name)),
      clusterAgentDeploymentCustomization: agentOf('clusterAgentDeploymentCustomization'),
      fleetAgentDeploymentCustomization: agentOf('fleetAgentDeploymentCustomization'),
      rkeConfig: {
        ...rkeConfig,
        machinePools: null,
        machineGlobalConfig: {
          ...global,
          'kube-apiserver-arg': [global?.['kube-apiserver-arg']].flat().filter(isChosen),
        },
        machineSelectorFiles: rkeConfig.machineSelectorFiles?.filter(isChosen),
        additionalManifest: documentsOf(manifestOf(spec)),
      },
    },
  };
}

/** Of the Cluster itself: all but its version and its pools. */
export function clusterPathsBetween(before: Cluster, after: Cluster): string[] {
  if (isEqual(objectOf(before), objectOf(after))) return [];
  return pathsBetween(settingsOf(before, after), settingsOf(after, before));
}
