import { objects, type Json } from '../../core/facts';
import type { Node } from './node';
import { unknownPaths, type Path } from './unknown';

const asText = (node: Node): unknown => node.text();

/** The provider splits at commas, and trims nothing. */
const asList = (node: Node): unknown => (node.text() ? node.text().split(',') : []);

/** The attributes of `hetzner_config` that reach the driver: their key, their reader and the provider's default. */
const ATTRIBUTES: Record<string, [key: string, read: (node: Node) => unknown, preset?: string]> = {
  api_token: ['apiToken', asText],
  image: ['image', asText, 'ubuntu-18.04'],
  server_location: ['serverLocation', asText, 'nbg1'],
  server_type: ['serverType', asText, 'cx11'],
  networks: ['networks', asList],
  volumes: ['volumes', asList],
  use_private_network: ['usePrivateNetwork', (node) => node.boolean()],
  userdata: ['userData', asText],
};

const SETTINGS = {
  name: 'name',
  labels: 'labels',
  node_taints: 'nodeTaints',
  cloud_credential_id: 'cloudCredentialId',
  description: 'description',
  engine_install_url: 'engineInstallURL',
  engine_env: 'engineEnv',
  engine_opt: 'engineOpt',
  engine_label: 'engineLabel',
  engine_storage_driver: 'engineStorageDriver',
  engine_registry_mirror: 'engineRegistryMirror',
  engine_insecure_registry: 'engineInsecureRegistry',
  use_internal_ip_address: 'useInternalIpAddress',
};

const LOST_LABELS =
  "Terraform's server_labels never reach the servers: the provider sends a key that no driver has.";

/** A `rancher2_node_template` in the shape of Rancher's `/v3`. */
export function templateOf(values: Node, open: Json): { template: Json; unknown: Path[]; note?: string } {
  if (open.hetzner_config === true) return { template: {}, unknown: [[]] };
  const [block] = values.at('hetzner_config').items();
  if (!block) return { template: { type: 'nodeTemplate' }, unknown: [] };

  const [openInBlock = {}] = objects(open.hetzner_config);
  const hetznerConfig: Json = {};
  const unknown: Path[] = [];
  for (const [attribute, [key, read, preset]] of Object.entries(ATTRIBUTES)) {
    const node = block.at(attribute);
    if (openInBlock[attribute]) unknown.push(['hetznerConfig', key]);
    else if (node.isSet || preset) hetznerConfig[key] = node.isSet ? read(node) : preset;
  }
  // Rancher adds labels of its own, so a plan leaves them open as a whole wherever none is set.
  if (open.labels !== true) unknown.push(...unknownPaths(open.labels, ['labels']));

  const settings = Object.entries(SETTINGS).map(([attribute, key]) => [key, values.at(attribute).value]);
  const template = {
    type: 'nodeTemplate',
    id: values.at('id').value,
    ...Object.fromEntries(settings),
    hetznerConfig,
  };
  if (open.cloud_credential_id) unknown.push(['cloudCredentialId']);
  const hasLabels = Object.keys(block.at('server_labels').mapping()).length > 0;
  return { template, unknown, note: hasLabels ? LOST_LABELS : undefined };
}
