import type { Distribution } from '../model/distribution';
import type { ClusterSpec } from '../model/spec';

/** RKE2's or K3s's own. A list names items to add to those that are there. */
export type Settings = Record<string, string | boolean | string[]>;

export const NO_SETTINGS: Settings = {};

/** What hands the nodes, load balancers and volumes to Hetzner's controllers. */
export const CONTROLLER_SETTINGS: Record<Distribution, Settings> = {
  rke2: { 'cloud-provider-name': 'external', 'disable-cloud-controller': true },
  k3s: {
    'disable-cloud-controller': true,
    'kubelet-arg': ['cloud-provider=external'],
    disable: ['servicelb', 'local-storage'],
  },
};

/** The Dashboard shows these from the entry for all machines, whose keys replace the global ones. */
const AGENT_KEYS = ['cloud-provider-name', 'kubelet-arg'];

function holderOf(spec: ClusterSpec, key: string): Record<string, unknown> {
  spec.rkeConfig ??= {};
  spec.rkeConfig.machineGlobalConfig ??= {};
  const { machineGlobalConfig, machineSelectorConfig = [] } = spec.rkeConfig;
  const forAll = machineSelectorConfig
    .filter(({ machineLabelSelector }) => !Object.keys(machineLabelSelector ?? {}).length)
    .flatMap(({ config }) => (config ? [config] : []));
  const inForce = [machineGlobalConfig, ...forAll].reverse().find((settings) => key in settings);
  return inForce ?? (AGENT_KEYS.includes(key) ? forAll[0] : undefined) ?? machineGlobalConfig;
}

/** A list of one may be written as a plain value. */
function itemsOf(value: unknown): unknown[] {
  return value ? [value].flat() : [];
}

/** In place, so that a page's own controls show them. */
export function addSettings(spec: ClusterSpec, settings: Settings): void {
  for (const [key, value] of Object.entries(settings)) {
    const holder = holderOf(spec, key);
    holder[key] = Array.isArray(value) ? [...new Set([...itemsOf(holder[key]), ...value])] : value;
  }
}

export function removeSettings(spec: ClusterSpec, settings: Settings): void {
  for (const [key, value] of Object.entries(settings)) {
    const holder = holderOf(spec, key);
    const rest = Array.isArray(value)
      ? itemsOf(holder[key]).filter((item) => !value.includes(item as string))
      : [];
    if (rest.length) holder[key] = rest;
    else delete holder[key];
  }
}
