import {
  array,
  isRancherLabel,
  isUnset,
  objects,
  text,
  type Config,
  type Key,
  type NodeLabels,
} from '../../core/facts';
import type { Finding, Taint, Template } from '../../core/planning';
import { checkKind, MACHINE_CONFIG } from './kinds';
import type { Node } from './node';
import { Origin } from './origin';
import { isMapping } from './shape';

/** Where Rancher keeps the clusters that it provisions, and looks for their machine configs. */
export const RANCHER_NAMESPACE = 'fleet-default';

/** What Kubernetes and Rancher's `/v1` API put beside a machine config's own fields. */
const ENVELOPE = ['apiVersion', 'kind', 'metadata', 'status', 'id', 'type', 'links', 'actions'];

const TEMPLATE_SETTING = /^(auth[A-Z]|engine[A-Z]|(description|dockerVersion|logOpt|storageOpt)$)/;
const BOOKKEEPING_ANNOTATION = /^(ownerBindingsCreated$|kubectl\.kubernetes\.io\/)/;

/** A Hetzner node template (`rke1`) or machine config (`rke2`), whichever tool printed it. */
export interface Stored extends Template {
  origin: Origin;
  /** The name that Rancher shows. Several templates can share it. */
  name: string;
  /** `namespace:name` of the object, where known. */
  id: string;
  taints: Taint[];
  /** Docker's registry settings, where it has any. A mirror's URL can hold a password. */
  registries?: { mirrors: string[]; insecure: string[] };
  /** The names of the other settings in use, such as Docker's. Their values can be secret. */
  otherSettings: string[];
  /** What a machine config's pool knows it by, and the clusters that Rancher has made its owners. */
  reference?: { namespace: string; name: string; owners: string[] };
  /** It came from `/v3` or Terraform, which hide write-only tokens and keys that the installed driver lacks. */
  fromApi?: boolean;
  /** The keys whose values a Terraform plan leaves open. The config holds stand-ins for them. */
  unknown?: Key[];
  /** What is wrong with the files that it was read from. */
  fileFindings?: Finding[];
}

function idOf(metadata: Node): string {
  return [metadata.at('namespace').text(), metadata.at('name').text()].filter(Boolean).join(':');
}

function configOf(template: Node): Config {
  const config = template.at('hetznerConfig');
  if (config.isSet) return config.mapping();
  throw template.error(
    'this Hetzner template has no hetznerConfig. Rancher leaves it out while the driver is inactive; ' +
      "kubectl's output has it",
  );
}

function labelsOf(labels: Node): NodeLabels {
  return Object.fromEntries(Object.keys(labels.mapping()).map((key) => [key, labels.at(key).text()]));
}

function taintsOf(taints: Node): Taint[] {
  return taints.items().map((taint) => ({
    key: taint.at('key').text(),
    ...(taint.at('value').text() && { value: taint.at('value').text() }),
    effect: taint.at('effect').text(),
  }));
}

function registriesOf(spec: Node): Stored['registries'] {
  const listAt = (key: string): string[] => array(spec.mapping()[key]).map(text);
  const [mirrors, insecure] = [listAt('engineRegistryMirror'), listAt('engineInsecureRegistry')];
  return mirrors.length || insecure.length ? { mirrors, insecure } : undefined;
}

function isInUse(setting: string, value: unknown): boolean {
  if (setting === 'useInternalIpAddress') return value === false;
  return TEMPLATE_SETTING.test(setting) && !isUnset(isMapping(value) ? Object.keys(value) : value);
}

function otherSettingsOf(spec: Node, annotations: Node): string[] {
  const values = spec.mapping();
  const settings = Object.keys(values).filter((key) => isInUse(key, values[key]));
  const own = Object.keys(annotations.mapping()).filter(
    (key) => !isRancherLabel(key) && !BOOKKEEPING_ANNOTATION.test(key),
  );
  return settings.concat(own.map((key) => `annotation ${key}`));
}

/** kubectl shows the driver's config beside `spec`, not in it. */
export function fromKubernetesTemplate(template: Node): Stored {
  const [metadata, spec] = [template.at('metadata'), template.at('spec')];
  return {
    origin: new Origin(template, 'NodeTemplate'),
    engine: 'rke1',
    name: spec.at('displayName').text() || metadata.at('name').text(),
    id: idOf(metadata),
    config: configOf(template),
    labels: labelsOf(metadata.at('labels')),
    taints: taintsOf(spec.at('nodeTaints')),
    credentialId: spec.at('cloudCredentialName').text(),
    dockerInstallUrl: text(spec.at('engineInstallURL').value),
    registries: registriesOf(spec),
    otherSettings: otherSettingsOf(spec, metadata.at('annotations')),
  };
}

/** `/v3` flattens `metadata` and `spec` into one object. */
export function fromApiTemplate(template: Node): Stored {
  const config = configOf(template);
  return {
    origin: new Origin(template, 'NodeTemplate'),
    engine: 'rke1',
    name: template.at('name').text() || template.at('id').text(),
    id: template.at('id').text(),
    config,
    hasWriteOnlyToken: !('apiToken' in config),
    labels: labelsOf(template.at('labels')),
    taints: taintsOf(template.at('nodeTaints')),
    credentialId: template.at('cloudCredentialId').text(),
    dockerInstallUrl: text(template.at('engineInstallURL').value),
    registries: registriesOf(template),
    otherSettings: otherSettingsOf(template, template.at('annotations')),
    fromApi: true,
  };
}

/** Its labels, taints and credential are in the cluster's pool, not here. */
export function fromMachineConfig(machineConfig: Node): Stored {
  const metadata = machineConfig.at('metadata');
  const owners = objects(metadata.at('ownerReferences').value)
    .filter(({ kind }) => kind === 'Cluster')
    .map(({ name }) => text(name));
  return {
    reference: { namespace: metadata.at('namespace').text(), name: metadata.at('name').text(), owners },
    origin: new Origin(machineConfig, MACHINE_CONFIG.kind),
    engine: 'rke2',
    name: metadata.at('name').text() || metadata.at('generateName').text(),
    id: idOf(metadata),
    config: Object.fromEntries(
      Object.entries(machineConfig.mapping()).filter(([key]) => !ENVELOPE.includes(key)),
    ),
    labels: {},
    taints: [],
    credentialId: '',
    otherSettings: [],
    fileFindings: checkKind(machineConfig, MACHINE_CONFIG),
  };
}
