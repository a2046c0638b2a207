import type { NodeLabels } from '../labels/grammar';

/** RKE2's or K3s's own settings, by the names of their flags. */
type Settings = Record<string, unknown>;

/** One of a provisioning cluster's `spec.rkeConfig.machinePools`. An input being retyped holds text. */
export interface MachinePool {
  name?: string;
  quantity?: number | string;
  etcdRole?: boolean;
  controlPlaneRole?: boolean;
  workerRole?: boolean;
  labels?: NodeLabels;
  /** Rancher's own autoscaler, from 2.13. */
  autoscalingMinSize?: number | string;
  autoscalingMaxSize?: number | string;
  /** Where the Kubernetes autoscaler's Rancher provider looks. */
  machineDeploymentAnnotations?: Record<string, string>;
  rollingUpdate?: { maxSurge?: number | string };
  hostnameLengthLimit?: number;
  /** The driver's schema when the pool was created, as JSON. */
  dynamicSchemaSpec?: string;
  cloudCredentialSecretName?: string;
}

/** The `spec` of a provisioning cluster. */
export interface ClusterSpec {
  localClusterAuthEndpoint?: { enabled?: boolean; fqdn?: string };
  rkeConfig?: {
    additionalManifest?: string;
    machinePoolDefaults?: { hostnameLengthLimit?: number };
    machineGlobalConfig?: Settings;
    machineSelectorConfig?: { config?: Settings }[];
  };
}

/** Every value that the cluster gives an RKE2 or K3s setting, for all of its machines or for some. */
export function settingValues({ rkeConfig }: ClusterSpec, key: string): string[] {
  const configs = [
    rkeConfig?.machineGlobalConfig,
    ...(rkeConfig?.machineSelectorConfig ?? []).map(({ config }) => config),
  ];
  return configs
    .flatMap((config) => config?.[key])
    .filter((value): value is string => typeof value === 'string')
    .map((value) => value.trim())
    .filter(Boolean);
}
