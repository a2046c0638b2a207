import express, { type Router } from 'express';
import { notFound } from '../rancher/api-error';
import { USER_ID, type Installation } from './installation';
import type { Resources } from './resources';
import { baseOf, collectionOf } from './steve';

const NAMESPACE = 'cattle-global-data';

export interface Credential {
  id: string;
  name: string;
  apiToken: string;
}

interface SentCredential {
  name: string;
  hetznercredentialConfig?: { apiToken?: string };
}

export class Credentials {
  readonly all: Credential[] = [];

  constructor(private readonly resources: Resources) {}

  add(name: string, apiToken: string): Credential {
    const secret = `cc-${this.all.length + 1}`;
    const credential = { id: `${NAMESPACE}:${secret}`, name, apiToken };
    this.resources.put('secret', { metadata: { namespace: NAMESPACE, name: secret }, data: {} });
    this.all.push(credential);
    return credential;
  }

  find(id: string): Credential | undefined {
    return this.all.find((credential) => credential.id === id);
  }
}

/** The token is a password field, which Rancher never sends back. */
function present({ id, name }: Credential, base: string): object {
  const url = `${base}/cloudcredentials/${id}`;
  return {
    id,
    name,
    type: 'cloudCredential',
    annotations: { 'provisioning.cattle.io/driver': 'hetzner' },
    hetznercredentialConfig: {},
    links: { self: url, update: url, remove: url },
  };
}

function fieldsByType({ displayName, annotations }: Installation): Record<string, object> {
  const config = `${displayName}credentialconfig`;
  const hasToken = annotations.privateCredentialFields === 'apiToken';
  return {
    schema: {},
    principal: {},
    user: {},
    cloudCredential: { name: { type: 'string' }, [`${displayName}credentialConfig`]: { type: config } },
    [config]: hasToken ? { apiToken: { type: 'password' } } : {},
  };
}

/** Norman, the `/v3` API, which the Dashboard still uses for the user and for cloud credentials. */
export function norman(credentials: Credentials, installation: Installation): Router {
  const principalId = `local://${USER_ID}`;
  const principal = { id: principalId, type: 'principal', me: true, loginName: 'admin', provider: 'local' };
  const user = { id: USER_ID, type: 'user', me: true, username: 'admin', principalIds: [principalId] };

  function schemas(base: string): { id: string }[] {
    return Object.entries(fieldsByType(installation)).map(([id, resourceFields]) => ({
      id,
      type: 'schema',
      pluralName: `${id}s`,
      resourceFields,
      collectionMethods: ['GET', 'POST'],
      resourceMethods: ['GET', 'PUT', 'DELETE'],
      links: { self: `${base}/schemas/${id}`, collection: `${base}/${id.toLowerCase()}s` },
    }));
  }

  function found<Item>(item: Item | undefined): Item {
    if (!item) throw notFound('Resource');
    return item;
  }

  return express
    .Router()
    .get('/schemas', (request, response) => response.json(collectionOf('schema', schemas(baseOf(request)))))
    .get('/schemas/:id', (request, response) => {
      const wanted = request.params.id.toLowerCase();
      response.json(found(schemas(baseOf(request)).find(({ id }) => id.toLowerCase() === wanted)));
    })
    .get('/principals', (_, response) => response.json(collectionOf('principal', [principal])))
    .get('/principals/:id', (_, response) => response.json(principal))
    .get('/users', (_, response) => response.json(collectionOf('user', [user])))
    .get('/cloudcredentials', (request, response) => {
      const all = credentials.all.map((credential) => present(credential, baseOf(request)));
      response.json(collectionOf('cloudCredential', all));
    })
    .get('/cloudcredentials/:id', (request, response) => {
      response.json(present(found(credentials.find(request.params.id)), baseOf(request)));
    })
    .post('/cloudcredentials', (request, response) => {
      const { name, hetznercredentialConfig: config }: SentCredential = request.body;
      response.status(201).json(present(credentials.add(name, config?.apiToken ?? ''), baseOf(request)));
    })
    .put('/cloudcredentials/:id', (request, response) => {
      const credential = found(credentials.find(request.params.id));
      const { name, hetznercredentialConfig: config }: SentCredential = request.body;
      Object.assign(credential, { name, apiToken: config?.apiToken ?? credential.apiToken });
      response.json(present(credential, baseOf(request)));
    });
}
