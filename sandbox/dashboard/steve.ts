import express, { type Request, type Router } from 'express';
import { dump } from 'js-yaml';
import { baseOf } from '../rancher/api';
import { notFound } from '../rancher/api-error';
import { YAML } from './body';
import { USER_ID, type Installation } from './installation';
import { schemaDefinitionOf } from './machine-config';
import { CLUSTER, DEPLOYMENT, MACHINE, MACHINE_CONFIG, MACHINE_TEMPLATE, MANAGEMENT } from './resources';
import { idOf, type Resource, type Resources } from './resources';
import { maySee, mayUpdate, type Role } from './roles';
import { create, update } from './writes';

const GLOBAL_TYPES = [
  ...['schema', 'count', 'namespace', 'userpreference', 'catalog.cattle.io.clusterrepo'],
  ...'setting feature cluster project nodedriver kontainerdriver fleetworkspace user'
    .split(' ')
    .map((kind) => `${MANAGEMENT}.${kind}`),
];
const NAMESPACED_TYPES = ['secret', 'configmap', 'catalog.cattle.io.uiplugin', CLUSTER, DEPLOYMENT, MACHINE];
const KINDS: Record<string, string> = { [CLUSTER]: 'Cluster', [MACHINE_CONFIG]: 'HetznerConfig' };

export function collectionOf(resourceType: string, data: object[], revision = 1): object {
  return { type: 'collection', resourceType, revision: String(revision), count: data.length, data };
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

export function present(type: string, resource: Resource, base: string, role: Role): object {
  const id = idOf(resource);
  const url = `${base}/${type}s/${id}`;
  const metadata = { ...resource.metadata, state: { name: 'active' } };
  const links = { self: url, view: url, ...(mayUpdate(role) && { update: url, remove: url }) };
  return { ...resource, id, type, metadata, links };
}

/** Steve, the `/v1` API through which the Dashboard reads and writes Kubernetes objects. */
export function steve(resources: Resources, { displayName, schema }: Installation, role: Role): Router {
  const types = [
    ...GLOBAL_TYPES,
    ...NAMESPACED_TYPES,
    ...[MACHINE_CONFIG, MACHINE_TEMPLATE].map((type) => type.replace('hetzner', displayName)),
  ].filter((type) => maySee(role, type));

  function targetOf({ params }: Request): { type: string; id: string } {
    const type = types.find((known) => [known, `${known}s`].includes(String(params.type)));
    if (!type) throw notFound(`Type ${params.type}`);
    return { type, id: [params.id ?? []].flat().join('/') };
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
      const all = resources.list(type).map((resource) => present(type, resource, baseOf(request), role));
      response.json(collectionOf(type, all, resources.revision));
    })
    .get('/:type/*id', (request, response) => {
      const { type, id } = targetOf(request);
      const resource = resources.get(type, id);
      const wantsYaml = request.accepts('json', YAML) === YAML;
      // Rancher's `view` link leads to Kubernetes itself, so the YAML has none of Steve's additions.
      if (wantsYaml) response.type(YAML).send(dump(resource));
      else response.json(present(type, resource, baseOf(request), role));
    })
    .post('/:type{/:namespace}', (request, response) => {
      const { type } = targetOf(request);
      const created = create(resources, type, request.body, schema);
      response.status(201).json(present(type, created, baseOf(request), role));
    })
    .put('/:type/*id', (request, response) => {
      const { type, id } = targetOf(request);
      response.json(present(type, update(resources, type, id, request.body, schema), baseOf(request), role));
    })
    .delete('/:type/*id', (request, response) => {
      const { type, id } = targetOf(request);
      resources.remove(type, id);
      response.status(204).end();
    });
}
