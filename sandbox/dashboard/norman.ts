import express, { type Router } from 'express';
import { baseOf, collectionRoutes } from '../rancher/api';
import { notFound } from '../rancher/api-error';
import type { Credentials } from './credentials';
import { USER_ID } from './installation';
import { collectionOf } from './steve';

/** Norman, the `/v3` API, which the Dashboard still uses for the user and for cloud credentials. */
export function norman(credentials: Credentials): Router {
  const principalId = `local://${USER_ID}`;
  const principal = { id: principalId, type: 'principal', me: true, loginName: 'admin', provider: 'local' };
  const user = { id: USER_ID, type: 'user', me: true, username: 'admin', principalIds: [principalId] };
  const fieldsByType = { schema: {}, principal: {}, user: {}, ...credentials.schemas };

  function schemas(base: string): { id: string }[] {
    return Object.entries(fieldsByType).map(([id, resourceFields]) => ({
      id,
      type: 'schema',
      pluralName: `${id}s`,
      resourceFields,
      collectionMethods: ['GET', 'POST'],
      resourceMethods: ['GET', 'PUT', 'DELETE'],
      links: { self: `${base}/schemas/${id}`, collection: `${base}/${id.toLowerCase()}s` },
    }));
  }

  return express
    .Router()
    .get('/schemas', (request, response) => response.json(collectionOf('schema', schemas(baseOf(request)))))
    .get('/schemas/:id', (request, response) => {
      const wanted = request.params.id.toLowerCase();
      const schema = schemas(baseOf(request)).find(({ id }) => id.toLowerCase() === wanted);
      if (!schema) throw notFound(wanted);
      response.json(schema);
    })
    .get('/principals', (_, response) => response.json(collectionOf('principal', [principal])))
    .get('/principals/:id', (_, response) => response.json(principal))
    .get('/users', (_, response) => response.json(collectionOf('user', [user])))
    .use(collectionRoutes('cloudCredential', credentials));
}
