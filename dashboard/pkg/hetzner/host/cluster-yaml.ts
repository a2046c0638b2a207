import { load, type YAMLException } from 'js-yaml';
import { isMapping, KUBECTL_SCHEMA, valueAt } from '../../../../core/facts';
import { Refusal } from '../../../../core/forms';
import type { ClusterResource } from './resources';

function parse(text: string): unknown {
  try {
    return load(text, { schema: KUBECTL_SCHEMA });
  } catch (error) {
    const { reason, mark } = error as YAMLException;
    throw new Refusal([`This is not valid YAML${mark ? ` in line ${mark.line + 1}` : ''}: ${reason}.`]);
  }
}

/** Reads the text of Edit as YAML as Kubernetes would. */
export function readClusterYaml(text: string): Pick<ClusterResource, 'metadata' | 'spec'> {
  const typed = parse(text);
  const isNamed = ['name', 'namespace'].every((key) => typeof valueAt(typed, `metadata.${key}`) === 'string');
  if (!isNamed) throw new Refusal(['The cluster needs metadata.name and metadata.namespace, both as text.']);
  const pools = valueAt(typed, 'spec.rkeConfig.machinePools');
  if (!Array.isArray(pools) || !pools.every(isMapping)) {
    throw new Refusal(['The cluster needs a list of pools under spec.rkeConfig.machinePools.']);
  }
  return typed as ClusterResource;
}
