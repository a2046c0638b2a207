import { config, nodeDriver } from '../../cli/support/clusters';
import { asKubernetes, template } from '../../cli/support/fleet';
import { yamlOf } from './manual';
import { deployment } from './objects';

/** What an example of the manual takes for granted, and what it must bring about. */
export interface Scene {
  page: string;
  /** Picks the examples by their text. */
  when: RegExp;
  /** In place of the installation's one node driver. */
  drivers?: object[];
  /** Beside the installation's own. */
  objects?: object[];
  /** The same, where the server has node templates. */
  templates?: object[];
  files?: () => Record<string, string>;
  /** The whole command, where the page gives a part and says the rest in words. */
  script?: string;
  /** A command that reads the result back, and all that it must print. */
  result?: [command: string, output: string];
}

const OLD_DRIVER = { uiUrl: 'https://old.example.com/component.js', checksum: 'a'.repeat(64) };
const MANIFEST = 'ui-driver-hetzner manifest --base-url https://ui.example.com';

const DRIVERS = `kubectl get nodedrivers -o jsonpath='{range .items[*]}{.metadata.name} {.spec.whitelistDomains[0]}{.spec.checksum};{end}'`;
const RESTARTED = `kubectl get deployments -A -o jsonpath='{.items[?(@.metadata.generation==2)].metadata.name}'`;
const CLUSTERS = `kubectl get clusters.provisioning.cattle.io -n fleet-default -o jsonpath='{.items[*].metadata.name}'`;

const faultyTemplate = (change: object) => ({
  ...asKubernetes(template('faulty', change)),
  metadata: { namespace: 'cattle-global-nt', name: 'nt-xxxxx' },
});
const inTemplate = (key: string) =>
  `kubectl get nodetemplates -n cattle-global-nt nt-xxxxx -o jsonpath='{.hetznerConfig.${key}}'`;

/** An example with no scene runs as it stands, against a sound installation. */
export const SCENES: Scene[] = [
  { page: 'README.md', when: /kubectl create/, drivers: [], result: [DRIVERS, 'hetzner ui.example.com;'] },
  {
    page: 'docs/install.md',
    when: /kubectl create/,
    drivers: [],
    result: [DRIVERS, 'hetzner ui.example.com;'],
  },
  {
    page: 'docs/install.md',
    when: /^kubectl apply$/,
    drivers: [nodeDriver({}, OLD_DRIVER)],
    script: `${MANIFEST} | kubectl apply -f -`,
    result: [DRIVERS, 'hetzner ui.example.com;'],
  },
  {
    page: 'docs/install.md',
    when: /nd-xxxxx/,
    drivers: [nodeDriver({ name: 'nd-xxxxx', annotations: {} }, OLD_DRIVER)],
    result: [DRIVERS, 'hetzner ui.example.com;nd-xxxxx ui.example.com;'],
  },
  {
    page: 'docs/repairing.md',
    when: /repair stored/,
    objects: [config('spare', { serverLabel: ['', 'a=b'] })],
    result: ["kubectl get hetznerconfigs -n fleet-default spare -o jsonpath='{.serverLabel}'", '["a=b"]'],
  },
  {
    page: 'docs/repairing.md',
    when: /nodetemplates/,
    templates: [faultyTemplate({ serverLabel: ['', 'a=b'] })],
    result: [inTemplate('serverLabel'), '["a=b"]'],
  },
  {
    page: 'docs/troubleshooting.md',
    when: /onError/,
    templates: [faultyTemplate({ onError: '0' })],
    result: [`${inTemplate('onError')}{.hetznerConfig.serverType}`, 'cx23'],
  },
  {
    page: 'docs/troubleshooting.md',
    when: /rollout restart/,
    objects: [deployment('cattle-system', 'rancher')],
    result: [RESTARTED, 'rancher'],
  },
  {
    page: 'docs/cloud-controller.md',
    when: /rollout restart/,
    objects: ['hcloud-cloud-controller-manager', 'hcloud-csi-controller'].map((name) =>
      deployment('kube-system', name),
    ),
    result: [RESTARTED, 'hcloud-cloud-controller-manager hcloud-csi-controller'],
  },
  {
    page: 'docs/cloud-controller.md',
    when: /^kubectl create -f$/,
    files: () => ({ 'secret.yaml': yamlOf('docs/cloud-controller.md', 'By hand') }),
    script: 'kubectl create -f secret.yaml',
    result: ['kubectl get secrets -n fleet-default -o name', 'secret/shop-hcloud\n'],
  },
  {
    page: 'docs/migrating.md',
    when: /kubectl apply/,
    files: () => ({
      'machine-configs.yaml': yamlOf('docs/migrating.md', 'The result'),
      'cluster.yaml': yamlOf('docs/migrating.md', 'The cluster'),
    }),
    result: [CLUSTERS, 'live shop'],
  },
];
