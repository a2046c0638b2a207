import express, { type Request, type Router } from 'express';
import { notFound } from './api-error';
import { type Collection, findById, type Resource } from './collection';
import type { Data } from './norman';
import type { Schemas } from './schemas';

type Collections = Record<string, Collection>;

/** The absolute URL of the router that serves this request. */
export function baseOf(request: Request): string {
  return `${request.protocol}://${request.host}${request.baseUrl}`;
}

export function withLinks(base: string, type: string, resource: Resource): Data {
  const self = `${base}/${type}s/${resource.id}`;
  return { ...resource, type, baseType: type, actions: {}, links: { self, update: self, remove: self } };
}

export function collectionBody(resourceType: string, data: Data[]): Data {
  return { type: 'collection', resourceType, links: {}, data };
}

function schemaBodies(request: Request, schemas: Schemas, collections: Collections): Resource[] {
  const base = baseOf(request);

  return Object.keys({ ...collections, ...schemas }).map((id) => ({
    id,
    type: 'schema',
    baseType: 'schema',
    resourceFields: schemas[id] ?? {},
    links: { self: `${base}/schemas/${id}`, ...(id in collections && { collection: `${base}/${id}s` }) },
    ...(id in collections && {
      collectionMethods: ['GET', 'POST'],
      resourceMethods: ['GET', 'PUT', 'DELETE'],
    }),
  }));
}

function schemaRoutes(schemas: Schemas, collections: Collections): Router {
  return express.Router().get('/schema{s}{/:id}', (request, response) => {
    const all = schemaBodies(request, schemas, collections);
    const { id } = request.params;
    const one = all.find((schema) => schema.id.toLowerCase() === id?.toLowerCase());
    if (id && !one) throw notFound(id);
    response.json(one ?? collectionBody('schema', all));
  });
}

/** Paths ignore case and take the singular too, as Rancher's do. */
export function collectionRoutes(type: string, collection: Collection): Router {
  const router = express.Router();
  const all = `/${type}{s}` as const;
  const one = `${all}/:id`;
  const idOf = (request: Request): string => String(request.params.id);

  router.get(all, (request, response) => {
    response.json(
      collectionBody(
        type,
        collection.list().map((row) => withLinks(baseOf(request), type, row)),
      ),
    );
  });
  router.get(one, (request, response) => {
    response.json(withLinks(baseOf(request), type, findById(collection.list(), idOf(request))));
  });
  router.post(all, (request, response, next) => {
    if (!collection.create) return next();
    response.status(201).json(withLinks(baseOf(request), type, collection.create(request.body ?? {})));
  });
  router.put(one, (request, response, next) => {
    if (!collection.update) return next();
    response.json(withLinks(baseOf(request), type, collection.update(idOf(request), request.body ?? {})));
  });
  router.delete(one, (request, response, next) => {
    if (!collection.remove) return next();
    collection.remove(idOf(request));
    response.status(204).end();
  });
  return router;
}

/** Rancher's `/v3`, to be mounted there. */
export function normanApi(schemas: Schemas, collections: Collections): Router {
  return express
    .Router()
    .use(express.json({ limit: '1mb', type: () => true }))
    .get('/', (_, response) => void response.json({ type: 'apiRoot', links: {} }))
    .use(schemaRoutes(schemas, collections))
    .use(Object.entries(collections).map(([type, collection]) => collectionRoutes(type, collection)))
    .use((request) => {
      throw notFound(`${request.method} ${request.originalUrl}`);
    });
}
