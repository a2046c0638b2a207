import type { NodeLabels } from '../labels/grammar';

/** RKE2's or K3s's own settings, by the names of their flags. */
type Settings = Record<string, unknown>;

export interface Taint {
  key: string;
  value?: string;
  effect: string;
}

/** One of a provisioning cluster's `spec.rkeConfig.machinePools`. An input being retyped holds text. */
export interface MachinePool {
  name?: string;
  quantity?: number | string;
  etcdRole?: boolean;
  controlPlaneRole?: boolean;
  workerRole?: boolean;
  drainBeforeDelete?: boolean;
  labels?: NodeLabels;
  taints?: Taint[];
  machineConfigRef?: { kind?: string; name?: string };
  /** Rancher's own autoscaler, from 2.13. */
  autoscalingMinSize?: number | string;
  autoscalingMaxSize?: number | string;
  /** Where the Kubernetes autoscaler's Rancher provider looks. */
  machineDeploymentAnnotations?: Record<string, string>;
  rollingUpdate?: { maxSurge?: number | string; maxUnavailable?: number | string };
  hostnameLengthLimit?: number;
  /** The driver's schema when the pool was created, as JSON. */
  dynamicSchemaSpec?: string;
  cloudCredentialSecretName?: string;
}

/** The `spec` of a provisioning cluster. */
export interface ClusterSpec {
  kubernetesVersion?: string;
  cloudCredentialSecretName?: string;
  localClusterAuthEndpoint?: { enabled?: boolean; fqdn?: string };
  rkeConfig?: {
    additionalManifest?: string;
    chartValues?: Settings;
    dataDirectories?: { k8sDistro?: string };
    etcd?: Settings;
    upgradeStrategy?: Settings;
    networking?: { stackPreference?: string };
    machineSelectorFiles?: unknown[];
    machinePools?: MachinePool[];
    machinePoolDefaults?: { hostnameLengthLimit?: number };
    machineGlobalConfig?: Settings;
    machineSelectorConfig?: { config?: Settings; machineLabelSelector?: object }[];
  };
}

export function poolsOf(spec: ClusterSpec): MachinePool[] {
  return spec.rkeConfig?.machinePools ?? [];
}

export function isHetznerPool({ machineConfigRef }: MachinePool): boolean {
  return machineConfigRef?.kind === 'HetznerConfig';
}

export function hetznerPoolsOf(spec: ClusterSpec): MachinePool[] {
  return poolsOf(spec).filter(isHetznerPool);
}

/** A key in an entry without a selector replaces the global one. An entry with a selector adds a value for some. */
function valuesOf({ rkeConfig }: ClusterSpec, key: string): unknown[] {
  let forAll = rkeConfig?.machineGlobalConfig?.[key];
  const forSome: unknown[] = [];
  for (const { config, machineLabelSelector } of rkeConfig?.machineSelectorConfig ?? []) {
    const value = config?.[key];
    if (value === undefined || value === null) continue;
    if (Object.keys(machineLabelSelector ?? {}).length) forSome.push(value);
    else forAll = value;
  }
  return [forAll, ...forSome].flat();
}

/** Every text that the cluster gives an RKE2 or K3s setting, for all of its machines or for some. */
export function settingValues(spec: ClusterSpec, key: string): string[] {
  return valuesOf(spec, key)
    .filter((value): value is string => typeof value === 'string')
    .map((value) => value.trim())
    .filter(Boolean);
}

export function isSettingOn(spec: ClusterSpec, key: string): boolean {
  return valuesOf(spec, key).some((value) => value === true || value === 'true');
}
