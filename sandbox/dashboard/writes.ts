// What Steve and Kubernetes make of a POST and a PUT.
import type { DriverSchema } from '../driver';
import { ApiError } from '../rancher/api-error';
import { isMap } from '../rancher/norman';
import { admitCluster, type Cluster } from './clusters';
import { admitMachineConfig } from './machine-config';
import { CLUSTER, idOf, MACHINE_CONFIG, type Resource, type Resources } from './resources';

/** A page sends back what Steve added for it, and Kubernetes prunes that. */
function resourceOf(body: unknown): Resource {
  if (!isMap(body) || !isMap(body.metadata)) {
    throw new ApiError(422, 'InvalidBodyContent', 'The body is no object with metadata.');
  }
  const { id, type, links, ...fields } = body;
  const { state, ...metadata } = body.metadata;
  return { ...fields, metadata };
}

function save(resources: Resources, type: string, sent: Resource, schema: DriverSchema): Resource {
  if (type === MACHINE_CONFIG) return resources.put(type, admitMachineConfig(sent, schema));
  return resources.put(type, type === CLUSTER ? admitCluster(resources, sent as Cluster, schema) : sent);
}

function refuseStale(type: string, stored: Resource, sent: Resource): void {
  const { name, resourceVersion } = sent.metadata;
  if (!resourceVersion)
    throw new ApiError(500, 'ServerError', 'metadata.resourceVersion is required for update');
  if (resourceVersion === stored.metadata.resourceVersion) return;

  // Kubernetes names the type the other way round: `clusters.provisioning.cattle.io`.
  const group = type.split('.');
  const plural = [`${group.pop()}s`, ...group].join('.');
  const advice = 'please apply your changes to the latest version and try again';
  const message = `Operation cannot be fulfilled on ${plural} "${name}": the object has been modified; ${advice}`;
  throw new ApiError(409, 'Conflict', message);
}

export function create(resources: Resources, type: string, body: unknown, schema: DriverSchema): Resource {
  const sent = resourceOf(body);
  const id = idOf(sent);
  if (resources.find(type, id)) throw new ApiError(409, 'AlreadyExists', `"${id}" already exists`);
  return save(resources, type, sent, schema);
}

export function update(
  resources: Resources,
  type: string,
  id: string,
  body: unknown,
  schema: DriverSchema,
): Resource {
  const stored = resources.get(type, id);
  // Preferences are Steve's own. They have no version, and a page need not name them.
  if (type === 'userpreference') return resources.put(type, { ...stored, data: isMap(body) && body.data });

  const sent = resourceOf(body);
  if (idOf(sent) !== id) throw new ApiError(400, 'BadRequest', `The object is "${idOf(sent)}", not "${id}".`);
  refuseStale(type, stored, sent);
  return save(resources, type, sent, schema);
}
