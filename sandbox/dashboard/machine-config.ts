import type { Config, DriverSchema, SchemaField } from '../driver';
import { ApiError } from '../rancher/api-error';
import { MACHINE_CONFIG, type Resource } from './resources';

const LIST = 'array[string]';

function kubernetesType({ type }: SchemaField): string {
  return { [LIST]: 'array', password: 'string' }[type] ?? type;
}

function fits(field: SchemaField, value: unknown): boolean {
  if (value === null) return true;
  if (field.type !== LIST) return typeof value === kubernetesType(field);
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

/** The driver's fields alone, without the Kubernetes envelope. */
export function fieldsOf(resource: Config, schema: DriverSchema): Config {
  return Object.fromEntries(Object.entries(resource).filter(([key]) => Object.hasOwn(schema, key)));
}

/**
 * What Kubernetes stores for a `HetznerConfig`: unknown keys are pruned, an absent key gets its default,
 * empty text and null stay, and a value of another type is refused.
 */
export function admitMachineConfig(sent: Resource, schema: DriverSchema): Resource {
  const fields = fieldsOf(sent, schema);
  for (const [key, field] of Object.entries(schema)) {
    if (fields[key] === undefined) {
      if (field.default !== undefined) fields[key] = field.default;
    } else if (!fits(field, fields[key])) {
      const reason = `${key} in body must be of type ${kubernetesType(field)}`;
      throw new ApiError(422, 'Invalid', `HetznerConfig.rke-machine-config.cattle.io is invalid: ${reason}`);
    }
  }
  const envelope = { apiVersion: 'rke-machine-config.cattle.io/v1', kind: 'HetznerConfig' };
  return { ...envelope, metadata: sent.metadata, ...fields };
}

/** Steve describes a type by its fields' types alone. It tells no defaults. */
export function schemaDefinitionOf(schema: DriverSchema): object {
  const driverFields = Object.entries(schema).map(([key, field]) => [
    key,
    { type: kubernetesType(field), ...(field.type === LIST && { subtype: 'string' }) },
  ]);
  const objectMeta = 'io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta';
  const definitionType = 'io.cattle.rke-machine-config.v1.HetznerConfig';
  const envelope = {
    apiVersion: { type: 'string' },
    kind: { type: 'string' },
    metadata: { type: objectMeta },
  };

  return {
    id: MACHINE_CONFIG,
    definitionType,
    definitions: {
      [definitionType]: {
        type: definitionType,
        resourceFields: { ...envelope, ...Object.fromEntries(driverFields) },
      },
      [objectMeta]: { type: objectMeta, resourceFields: { name: { type: 'string' } } },
    },
  };
}

/** The copy of the driver's schema that Rancher writes into a new pool. */
export function pinSchema(schema: DriverSchema): string {
  const pinned = Object.entries(schema).map(([key, { type, default: value }]) => {
    const stringValue = typeof value === 'string' ? value : '';
    return [key, { type, default: { stringValue, intValue: 0, boolValue: false, stringSliceValue: null } }];
  });
  return JSON.stringify({ resourceFields: Object.fromEntries(pinned) });
}
