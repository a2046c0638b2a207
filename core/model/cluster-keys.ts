import { CNIS } from './distribution';

// The keys of a provisioning Cluster in Rancher 2.15. Those of 2.10 and later are among them.

export type Shape =
  | { kind: 'any' | 'text' | 'switch' | 'number' }
  | { kind: 'choice'; choices: readonly string[]; isList?: boolean }
  | { kind: 'form'; pattern: RegExp; example: string }
  | { kind: 'list' | 'map'; of: Shape }
  /** An open one also takes keys that are not listed. */
  | { kind: 'keys'; keys: Record<string, Shape>; isOpen?: boolean; required?: readonly string[] };

const ANY: Shape = { kind: 'any' };
const TEXT: Shape = { kind: 'text' };
const SWITCH: Shape = { kind: 'switch' };
const NUMBER: Shape = { kind: 'number' };

const choice = (...choices: string[]): Shape => ({ kind: 'choice', choices });
const form = (pattern: RegExp, example: string): Shape => ({ kind: 'form', pattern, example });
const list = (of: Shape): Shape => ({ kind: 'list', of });
const map = (of: Shape): Shape => ({ kind: 'map', of });
const keys = (all: Record<string, Shape>, ...required: string[]): Shape => ({
  kind: 'keys',
  keys: all,
  required,
});
const open = (all: Record<string, Shape>): Shape => ({ kind: 'keys', keys: all, isOpen: true });
const each = (shape: Shape, names: string): Record<string, Shape> =>
  Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map((name) => [name, shape]),
  );

const DURATION = form(/^(0|(\d+(\.\d+)?(ns|us|µs|ms|s|m|h))+)$/, '300s or 5m');
const AMOUNT = form(/^\d+%?$/, '"1" or "10%"');
const EFFECT = choice('NoSchedule', 'PreferNoSchedule', 'NoExecute');
const REFERENCE = keys(each(TEXT, 'apiVersion fieldPath kind name namespace resourceVersion uid'));
const GENERATION = { generation: NUMBER };
const BUDGET = keys(each(TEXT, 'maxUnavailable minAvailable'));

const SELECTOR = keys({
  matchLabels: map(TEXT),
  matchExpressions: list(
    keys(
      { key: TEXT, operator: choice('In', 'NotIn', 'Exists', 'DoesNotExist'), values: list(TEXT) },
      'key',
      'operator',
    ),
  ),
});

const DEPLOYMENT = {
  appendTolerations: list(
    keys({
      key: TEXT,
      value: TEXT,
      effect: EFFECT,
      operator: choice('Equal', 'Exists', 'Lt', 'Gt'),
      tolerationSeconds: NUMBER,
    }),
  ),
  overrideAffinity: keys(each(ANY, 'nodeAffinity podAffinity podAntiAffinity')),
  overrideResourceRequirements: keys(each(ANY, 'claims limits requests')),
};

const AGENT = keys({
  ...DEPLOYMENT,
  schedulingCustomization: keys({
    podDisruptionBudget: BUDGET,
    priorityClass: keys({ value: NUMBER, preemptionPolicy: choice('PreemptLowerPriority', 'Never') }),
  }),
});

const DRAIN = keys({
  ...each(SWITCH, 'deleteEmptyDirData disableEviction enabled force ignoreDaemonSets ignoreErrors'),
  ...each(NUMBER, 'gracePeriod skipWaitForDeleteTimeoutSeconds timeout'),
  ...each(list(keys({ annotation: TEXT })), 'postDrainHooks preDrainHooks'),
});

const FILES = keys({
  ...each(TEXT, 'name defaultPermissions'),
  items: list(keys({ ...each(TEXT, 'key path hash permissions'), dynamic: SWITCH }, 'key', 'path')),
});

/** RKE2 and K3s have many more, so only a slip in one of these is noticed. */
const SETTINGS = open({
  cni: { kind: 'choice', choices: [...CNIS, 'multus', 'none'], isList: true },
  'ingress-controller': { kind: 'choice', choices: ['ingress-nginx', 'traefik', 'none'], isList: true },
  'flannel-backend': choice('vxlan', 'host-gw', 'wireguard-native', 'none'),
  profile: form(/^(cis(-1\.\d+)?|etcd)$/, 'cis'),
  ...each(
    ANY,
    `audit-policy-file cloud-provider-name cluster-cidr cluster-dns cluster-domain disable disable-cloud-controller
    disable-kube-proxy disable-network-policy etcd-arg etcd-expose-metrics flannel-iface kube-apiserver-arg
    kube-controller-manager-arg kube-proxy-arg kube-scheduler-arg kubelet-arg node-label node-taint
    protect-kernel-defaults secrets-encryption service-cidr service-node-port-range system-default-registry tls-san`,
  ),
});

export const POOL_SHAPE = keys({
  ...each(TEXT, 'name displayName cloudCredentialSecretName dynamicSchemaSpec unhealthyRange'),
  ...each(SWITCH, 'etcdRole controlPlaneRole workerRole drainBeforeDelete paused'),
  ...each(NUMBER, 'quantity autoscalingMinSize autoscalingMaxSize hostnameLengthLimit'),
  ...each(DURATION, 'drainBeforeDeleteTimeout nodeStartupTimeout unhealthyNodeTimeout'),
  ...each(map(TEXT), 'labels machineDeploymentLabels machineDeploymentAnnotations'),
  machineConfigRef: REFERENCE,
  machineOS: choice('linux', 'windows'),
  maxUnhealthy: AMOUNT,
  rollingUpdate: keys(each(ANY, 'maxSurge maxUnavailable')),
  taints: list(keys({ ...each(TEXT, 'key value timeAdded'), effect: EFFECT }, 'key', 'effect')),
  userdata: keys({ inlineUserdata: TEXT }),
});

const RKE_CONFIG = keys({
  additionalManifest: TEXT,
  chartValues: open(
    each(ANY, 'rke2-calico rke2-canal rke2-cilium rke2-coredns rke2-flannel rke2-ingress-nginx rke2-traefik'),
  ),
  dataDirectories: keys(each(TEXT, 'k8sDistro provisioning systemAgent')),
  etcd: keys({
    disableSnapshots: SWITCH,
    snapshotRetention: NUMBER,
    snapshotScheduleCron: form(/^\s*(@.+|((CRON_)?TZ=\S+\s+)?\S+(\s+\S+){4}\s*)$/, '"0 */5 * * *"'),
    s3: keys({
      ...each(TEXT, 'bucket cloudCredentialName endpoint endpointCA folder region'),
      retention: NUMBER,
      skipSSLVerify: SWITCH,
    }),
  }),
  etcdSnapshotCreate: keys(GENERATION),
  etcdSnapshotRestore: keys({
    ...GENERATION,
    name: TEXT,
    restoreRKEConfig: choice('none', 'kubernetesVersion', 'all'),
  }),
  infrastructureRef: REFERENCE,
  machineGlobalConfig: SETTINGS,
  machinePoolDefaults: keys({ hostnameLengthLimit: NUMBER }),
  machinePools: list(POOL_SHAPE),
  machineSelectorConfig: list(keys({ config: SETTINGS, machineLabelSelector: SELECTOR })),
  machineSelectorFiles: list(
    keys({ fileSources: list(keys({ configMap: FILES, secret: FILES })), machineLabelSelector: SELECTOR }),
  ),
  networking: keys({ stackPreference: choice('ipv4', 'ipv6', 'dual') }),
  provisionGeneration: NUMBER,
  registries: keys({
    configs: map(
      keys({ ...each(TEXT, 'authConfigSecretName caBundle tlsSecretName'), insecureSkipVerify: SWITCH }),
    ),
    mirrors: map(keys({ endpoint: list(TEXT), rewrite: map(TEXT) })),
  }),
  rotateCertificates: keys({ ...GENERATION, services: list(TEXT) }),
  rotateEncryptionKeys: keys(GENERATION),
  upgradeStrategy: keys({
    ...each(AMOUNT, 'controlPlaneConcurrency workerConcurrency'),
    ...each(DRAIN, 'controlPlaneDrainOptions workerDrainOptions'),
  }),
});

export const SPEC_SHAPE = keys({
  ...each(
    TEXT,
    `kubernetesVersion cloudCredentialSecretName defaultClusterRoleForProjectMembers
    defaultPodSecurityAdmissionConfigurationTemplateName`,
  ),
  ...each(AGENT, 'clusterAgentDeploymentCustomization fleetAgentDeploymentCustomization'),
  agentEnvVars: list(keys(each(TEXT, 'name value'))),
  clusterAPIConfig: keys({ clusterName: TEXT }),
  enableNetworkPolicy: SWITCH,
  localClusterAuthEndpoint: keys({ enabled: SWITCH, fqdn: TEXT, caCerts: TEXT }),
  redeploySystemAgentGeneration: NUMBER,
  rkeConfig: RKE_CONFIG,
  webhookDeploymentCustomization: keys({ ...DEPLOYMENT, podDisruptionBudget: BUDGET, replicaCount: NUMBER }),
});

export const CLUSTER_SHAPE = open({
  metadata: open(each(ANY, 'name namespace labels annotations')),
  spec: SPEC_SHAPE,
});

/** The Dashboard or an older Rancher has left these in many files, and they do nothing. */
export const IDLE_KEYS: readonly string[] = [
  '__clone',
  'defaultPodSecurityPolicyTemplateName',
  'hostnamePrefix',
];
