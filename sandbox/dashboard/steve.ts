import express, { type Request, type Router } from 'express';
import { ApiError, notFound } from '../rancher/api-error';
import { admitCluster, type Cluster } from './clusters';
import { USER_ID, type Installation } from './installation';
import { admitMachineConfig, schemaDefinitionOf } from './machine-config';
import { CLUSTER, idOf, MACHINE_CONFIG, MANAGEMENT, type Resource, type Resources } from './resources';

const GLOBAL_TYPES = [
  ...['schema', 'count', 'namespace', 'userpreference', 'catalog.cattle.io.clusterrepo'],
  ...'setting feature cluster project nodedriver kontainerdriver fleetworkspace user'
    .split(' ')
    .map((kind) => `${MANAGEMENT}.${kind}`),
];
const NAMESPACED_TYPES = [
  ...['secret', 'configmap', 'catalog.cattle.io.uiplugin', CLUSTER],
  ...['cluster.x-k8s.io.machinedeployment', 'cluster.x-k8s.io.machine'],
];
const KINDS: Record<string, string> = { [CLUSTER]: 'Cluster', [MACHINE_CONFIG]: 'HetznerConfig' };

export function collectionOf(resourceType: string, data: object[]): object {
  return { type: 'collection', resourceType, revision: '1', count: data.length, data };
}

/** The absolute URL of the router that serves this request. */
export function baseOf(request: Request): string {
  return `${request.protocol}://${request.get('host')}${request.baseUrl}`;
}

function schemaResource(type: string, base: string): object {
  const group = type.split('.');
  const name = group.pop();
  return {
    id: type,
    type: 'schema',
    pluralName: `${type}s`,
    links: { self: `${base}/schemas/${type}`, collection: `${base}/${type}s` },
    resourceFields: null,
    collectionMethods: ['GET', 'POST'],
    resourceMethods: ['GET', 'PUT', 'PATCH', 'DELETE'],
    attributes: {
      group: group.join('.'),
      version: 'v1',
      kind: KINDS[type] ?? name,
      resource: `${name}s`,
      namespaced: !GLOBAL_TYPES.includes(type),
      verbs: ['get', 'list', 'watch', 'create', 'update', 'delete'],
      columns: [],
    },
  };
}

function present(type: string, resource: Resource, base: string): object {
  const id = idOf(resource);
  const url = `${base}/${type}s/${id}`;
  const metadata = { ...resource.metadata, state: { name: 'active' } };
  return { ...resource, id, type, metadata, links: { self: url, update: url, remove: url, view: url } };
}

/** Steve, the `/v1` API through which the Dashboard reads and writes Kubernetes objects. */
export function steve(resources: Resources, { displayName, schema }: Installation): Router {
  const types = [
    ...GLOBAL_TYPES,
    ...NAMESPACED_TYPES,
    ...(displayName === 'hetzner' ? [MACHINE_CONFIG] : []),
  ];

  function targetOf({ params }: Request): { type: string; id: string } {
    const type = types.find((known) => [known, `${known}s`].includes(String(params.type)));
    if (!type) throw notFound(`Type ${params.type}`);
    return { type, id: [params.id ?? []].flat().join('/') };
  }

  function save(type: string, { id, type: _type, links, ...sent }: Resource): Resource {
    if (type === MACHINE_CONFIG) return resources.put(type, admitMachineConfig(sent, schema));
    return resources.put(type, type === CLUSTER ? admitCluster(resources, sent as Cluster, schema) : sent);
  }

  return express
    .Router()
    .get('/schemas', (request, response) => {
      const schemas = types.map((type) => schemaResource(type, baseOf(request)));
      response.json(collectionOf('schema', schemas));
    })
    .get('/schemaDefinitions/:type', ({ params: { type } }, response) => {
      const fieldless = { definitionType: type, definitions: { [type]: { type, resourceFields: {} } } };
      response.json(type === MACHINE_CONFIG ? schemaDefinitionOf(schema) : fieldless);
    })
    .post('/ext.cattle.io.selfuser{s}', (_, response) => {
      response.status(201).json({ type: 'ext.cattle.io.selfuser', status: { userID: USER_ID } });
    })
    .get('/:type', (request, response) => {
      const { type } = targetOf(request);
      const all = resources.list(type).map((resource) => present(type, resource, baseOf(request)));
      response.json(collectionOf(type, all));
    })
    .get('/:type/*id', (request, response) => {
      const { type, id } = targetOf(request);
      response.json(present(type, resources.get(type, id), baseOf(request)));
    })
    .post('/:type{/:namespace}', (request, response) => {
      const { type } = targetOf(request);
      if (resources.find(type, idOf(request.body))) {
        throw new ApiError(409, 'AlreadyExists', `"${idOf(request.body)}" already exists`);
      }
      response.status(201).json(present(type, save(type, request.body), baseOf(request)));
    })
    .put('/:type/*id', (request, response) => {
      const { type, id } = targetOf(request);
      const { metadata } = resources.get(type, id);
      response.json(present(type, save(type, { metadata, ...request.body }), baseOf(request)));
    })
    .delete('/:type/*id', (request, response) => {
      const { type, id } = targetOf(request);
      resources.remove(type, id);
      response.status(204).end();
    });
}
