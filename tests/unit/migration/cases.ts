import { DRAIN, NAMESPACE, SAME, SECRET } from './values';

// Each case: what an RKE1 cluster has, what the new spec has by path, and the notes as `severity: place`.

const G = 'rkeConfig.machineGlobalConfig';
const V = 'rkeConfig.chartValues';
const engine = (settings: object) => ({ rancherKubernetesEngineConfig: settings });
const services = (settings: object) => engine({ services: settings });
const backup = (backupConfig: object) => services({ etcd: { backupConfig } });

export const CASES: Record<string, [old: object, expected: Record<string, unknown>, notes?: string[]]> = {
  nothing: [
    {},
    {
      [G]: { cni: 'canal', 'ingress-controller': 'ingress-nginx' },
      'rkeConfig.etcd': { snapshotRetention: 6, snapshotScheduleCron: '0 */12 * * *' },
    },
  ],
  'settings that keep their names': [SAME, SAME],
  'certificates without a name': [
    { localClusterAuthEndpoint: { enabled: true, caCerts: 'PEM' } },
    { localClusterAuthEndpoint: { enabled: true } },
    ['dropped: localClusterAuthEndpoint.caCerts'],
  ],
  "the agent's variables": [
    {
      agentEnvVars: [
        { name: 'no_proxy', value: 'a, b' },
        { name: 'ANYTHING', value: 'hunter2' },
        { name: 'FROM', valueFrom: { secretKeyRef: { name: 'x' } } },
      ],
    },
    {
      agentEnvVars: [
        { name: 'no_proxy', value: 'a,b' },
        { name: 'ANYTHING', value: 'hunter2' },
      ],
    },
    ['changed: agentEnvVars[0]', 'needed: agentEnvVars[2]'],
  ],
  Calico: [
    engine({ network: { plugin: 'calico', mtu: 1300 } }),
    { [`${G}.cni`]: 'calico', [V]: { 'rke2-calico': { installation: { calicoNetwork: { mtu: 1300 } } } } },
  ],
  Canal: [
    engine({ network: { mtu: 1300, options: { canal_iface: 'ens10' } } }),
    { [`${V}.rke2-canal`]: { flannel: { iface: 'ens10' }, calico: { vethuMTU: 1300 } } },
  ],
  Flannel: [
    engine({ network: { plugin: 'flannel', mtu: 1300 } }),
    { [`${G}.cni`]: 'flannel' },
    ['dropped: network.mtu'],
  ],
  'no plugin': [engine({ network: { plugin: 'none' } }), { [`${G}.cni`]: 'none' }],
  ACI: [
    engine({ network: { plugin: 'aci', aciNetworkProvider: { token: 'hunter2' } } }),
    {},
    ['needed: network.plugin', 'dropped: network.aciNetworkProvider'],
  ],
  ranges: [
    services({
      kubeApi: { serviceClusterIpRange: '10.45.0.0/16', serviceNodePortRange: '1-2' },
      kubeController: { clusterCidr: '10.44.0.0/16' },
      kubelet: { clusterDnsServer: '10.45.0.10', clusterDomain: 'k8s' },
    }),
    {
      [`${G}.service-cidr`]: '10.45.0.0/16',
      [`${G}.service-node-port-range`]: '1-2',
      [`${G}.cluster-cidr`]: '10.44.0.0/16',
      [`${G}.cluster-dns`]: '10.45.0.10',
      [`${G}.cluster-domain`]: 'k8s',
    },
  ],
  DNS: [
    engine({
      dns: {
        nodelocal: { ipAddress: '169.254.0.9' },
        upstreamnameservers: ['192.0.2.1'],
        stubdomains: { 'corp.example': ['192.0.2.2'] },
      },
    }),
    {
      [`${V}.rke2-coredns.nodelocal`]: { enabled: true, ip_address: '169.254.0.9' },
      [`${V}.rke2-coredns.servers.0.plugins.5.parameters`]: '. 192.0.2.1',
      [`${V}.rke2-coredns.servers.1.zones.0.zone`]: 'corp.example',
      [`${V}.rke2-coredns.servers.1.plugins.1.parameters`]: '. 192.0.2.2',
    },
  ],
  ingress: [
    engine({
      ingress: { options: { 'use-gzip': 'true', 'datadog-api-key': 'hunter2' } },
      authentication: { sans: ['a'] },
    }),
    {
      [`${V}.rke2-ingress-nginx.controller.config`]: { 'use-gzip': 'true', 'datadog-api-key': 'hunter2' },
      [`${G}.tls-san`]: ['a'],
    },
  ],
  'no ingress': [engine({ ingress: { provider: 'none' } }), { [`${G}.ingress-controller`]: 'none' }],
  arguments: [
    services({
      kubeApi: {
        extraArgs: { 'oidc-client-secret': 'hunter2', 'token-auth-file': '/etc/t' },
        extraArgsArray: { a: ['1', '2'] },
      },
      kubeController: { extraArgs: { b: 1 } },
      scheduler: { extraArgs: { c: '' } },
      kubeproxy: { extraArgs: { d: true } },
      etcd: { extraArgs: { e: 'f' } },
      kubelet: { extraArgs: { g: 'h' } },
    }),
    {
      [`${G}.kube-apiserver-arg`]: ['oidc-client-secret=hunter2', 'token-auth-file=/etc/t', 'a=1', 'a=2'],
      [`${G}.kube-controller-manager-arg`]: ['b=1'],
      [`${G}.kube-scheduler-arg`]: ['c='],
      [`${G}.kube-proxy-arg`]: ['d=true'],
      [`${G}.etcd-arg`]: ['e=f'],
      [`${G}.kubelet-arg`]: ['g=h'],
    },
    ['warning: services.kubeApi.extraArgs.token-auth-file'],
  ],
  'variables and mounts': [
    services({
      etcd: { extraEnv: ['GOGC=50', 'X=hunter2'], extraBinds: ['/a:/b:ro', '/c:/d:z'] },
      kubelet: { extraEnv: ['Y=hunter2'] },
    }),
    { [`${G}.etcd-extra-env`]: ['GOGC=50', 'X=hunter2'], [`${G}.etcd-extra-mount`]: ['/a:/b:ro', '/c:/d'] },
    ['changed: services.etcd.extraBinds[1]', 'dropped: services.kubelet.extraEnv'],
  ],
  'the audit log': [
    services({
      kubeApi: {
        auditLog: { enabled: true, configuration: { maxAge: 7, policy: { rules: [{ level: 'None' }] } } },
      },
    }),
    {
      [`${G}.audit-policy-file`]: 'apiVersion: audit.k8s.io/v1\nkind: Policy\nrules:\n  - level: None\n',
      [`${G}.kube-apiserver-arg`]: ['audit-log-maxage=7'],
    },
    ['changed: services.kubeApi.auditLog'],
  ],
  registries: [
    engine({
      privateRegistries: [
        { url: 'a.example/team', isDefault: true, user: 'u', password: 'hunter2' },
        { url: 'b.example' },
      ],
    }),
    {
      [`${G}.system-default-registry`]: 'a.example/team',
      'rkeConfig.registries': {
        configs: { 'a.example': { authConfigSecretName: 'shop-registry-a-example' } },
      },
    },
    ['needed: privateRegistries[0]'],
  ],
  'no snapshots': [
    backup({ enabled: false, intervalHours: 24 }),
    { 'rkeConfig.etcd.disableSnapshots': true, 'rkeConfig.etcd.snapshotScheduleCron': '0 0 * * *' },
  ],
  'an uneven interval': [
    backup({ intervalHours: 5 }),
    { 'rkeConfig.etcd.snapshotScheduleCron': '0 */5 * * *' },
    ['changed: services.etcd.backupConfig.intervalHours'],
  ],
  S3: [
    backup({
      retention: 9,
      s3BackupConfig: {
        bucketName: 'b',
        customCa: 'PEM',
        endpoint: 'e',
        region: 'r',
        folder: 'f',
        accessKey: 'hunter2',
        secretKey: 'hunter2',
      },
    }),
    {
      'rkeConfig.etcd.s3': {
        bucket: 'b',
        endpointCA: 'PEM',
        endpoint: 'e',
        region: 'r',
        folder: 'f',
        retention: 9,
        cloudCredentialName: 'cattle-global-data:REDACTED',
      },
    },
    ['needed: services.etcd.backupConfig.s3BackupConfig'],
  ],
  upgrades: [
    engine({
      upgradeStrategy: {
        maxUnavailableControlplane: '0',
        maxUnavailableWorker: '20%',
        drain: true,
        nodeDrainInput: {
          force: true,
          deleteLocalData: true,
          gracePeriod: 30,
          timeout: 60,
          ignoreDaemonSets: false,
        },
      },
    }),
    {
      'rkeConfig.upgradeStrategy': {
        controlPlaneConcurrency: '1',
        workerConcurrency: '20%',
        controlPlaneDrainOptions: DRAIN,
        workerDrainOptions: DRAIN,
      },
    },
    ['changed: upgradeStrategy.maxUnavailableControlplane'],
  ],
  'add-ons': [
    engine({
      addons: ['', NAMESPACE, SECRET, 'a: [hunter2\n'].join('---\n'),
      addonsInclude: ['https://example.com/hunter2'],
    }),
    { 'rkeConfig.additionalManifest': NAMESPACE },
    ['needed: addons', 'needed: addonsInclude', 'needed: addons'],
  ],
  "a cloud controller of one's own": [
    engine({
      cloudProvider: { name: 'external' },
      addons: 'kind: Deployment\nimage: hcloud-cloud-controller-manager:v1.31.0\n',
    }),
    {
      [`${G}.cloud-provider-name`]: 'external',
      [`${G}.disable-cloud-controller`]: true,
      'rkeConfig.machineSelectorFiles': undefined,
    },
  ],
  "the kubelet's external provider": [
    services({ kubelet: { extraArgs: { 'cloud-provider': 'external' } } }),
    {
      [`${G}.cloud-provider-name`]: 'external',
      'rkeConfig.machineSelectorFiles.0.fileSources.0.secret.name': 'shop-hcloud',
    },
    ['needed: The cloud provider is external'],
  ],
  'what has no place': [
    {
      description: 'x',
      ...engine({
        cloudProvider: { name: 'custom', customCloudProvider: 'hunter2' },
        bastionHost: { sshKey: 'hunter2' },
        authentication: { webhook: { configFile: 'hunter2' } },
        ingress: { defaultIngressClass: false },
        addonJobTimeout: 45,
        services: { etcd: { key: 'hunter2', uid: 0 } },
      }),
    },
    {},
    [
      'dropped: cloudProvider',
      'dropped: description, bastionHost, authentication.webhook, ingress.defaultIngressClass, services.etcd.key',
    ],
  ],
};

/** A cluster of one pool, as kubectl prints it. */
export function rke1Objects(spec: object, name = 'shop') {
  const apiVersion = 'management.cattle.io/v3';
  const roles = { etcd: true, controlPlane: true, worker: true };
  return [
    {
      apiVersion,
      kind: 'Cluster',
      metadata: { name: `c-${name}` },
      spec: { displayName: name, ...engine({}), ...spec },
    },
    {
      apiVersion,
      kind: 'NodePool',
      metadata: { name: 'np-1', namespace: `c-${name}` },
      spec: { hostnamePrefix: 'main-', nodeTemplateName: 'cattle-global-nt:nt-0', quantity: 1, ...roles },
    },
  ];
}
