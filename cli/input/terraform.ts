import { object, objects, text, valueAt, type Json } from '../../core/facts';
import { parseDocuments } from './documents';
import type { Allowance } from './limits';
import type { Node } from './node';
import { isMapping } from './shape';
import { templateOf } from './terraform-template';
import { unknownPaths, type Path } from './unknown';

/** A managed resource, as Kubernetes or Rancher would hold it. */
export interface Declared {
  node: Node;
  /** Where a plan leaves a value open. The empty path is the whole object. */
  unknown: Path[];
  note?: string;
}

/** What `terraform show -json` prints. For an empty state that is the version alone. */
export function isTerraform(value: unknown): boolean {
  if (!isMapping(value) || typeof value.format_version !== 'string') return false;
  return (
    'values' in value ||
    'planned_values' in value ||
    'terraform_version' in value ||
    Object.keys(value).length === 1
  );
}

function* resourcesOf(module: Node): Iterable<Node> {
  yield* module
    .at('resources')
    .items()
    .filter((resource) => resource.at('mode').text() !== 'data');
  for (const child of module.at('child_modules').items()) yield* resourcesOf(child);
}

function inNamespace(manifest: unknown, namespace: string): unknown {
  if (!namespace || !isMapping(manifest)) return manifest;
  return { ...manifest, metadata: { ...object(manifest.metadata), namespace } };
}

function* declaredBy(resource: Node, open: Json, allowance: Allowance): Iterable<Declared> {
  const [type, address] = [resource.at('type').text(), resource.at('address').text()];
  const values = resource.at('values');
  const nodeOf = (value: unknown): Node => resource.declaring(value, address);

  if (type === 'rancher2_node_template') {
    const { template, ...rest } = templateOf(values, open);
    yield { node: nodeOf(template), ...rest };
  } else if (type === 'kubernetes_manifest') {
    yield { node: nodeOf(values.at('manifest').value), unknown: unknownPaths(open.manifest) };
  } else if (type === 'kubectl_manifest' && open.yaml_body) {
    yield { node: nodeOf(undefined), unknown: [[]] };
  } else if (type === 'kubectl_manifest') {
    const body = {
      name: `${nodeOf(undefined).place}, yaml_body`,
      bytes: Buffer.from(values.at('yaml_body').text()),
    };
    for (const { value } of parseDocuments(body, allowance)) {
      yield { node: nodeOf(inNamespace(value, values.at('override_namespace').text())), unknown: [] };
    }
  } else {
    yield { node: nodeOf({ kind: 'Resource' }), unknown: [] };
  }
}

/** The resources of a state, or those that a plan would leave behind. */
export function* declaredIn(shown: Node, allowance: Allowance): Iterable<Declared> {
  const { planned_values, resource_changes, errored } = shown.mapping();
  if (errored) throw shown.error('this plan failed, so it is incomplete. Plan again');
  const open = new Map(
    objects(resource_changes)
      .filter(({ deposed }) => !deposed)
      .map((change) => [text(change.address), object(valueAt(change, 'change.after_unknown'))]),
  );
  const root = shown.at(planned_values ? 'planned_values' : 'values').at('root_module');
  for (const resource of resourcesOf(root)) {
    yield* declaredBy(resource, open.get(resource.at('address').text()) ?? {}, allowance);
  }
}
