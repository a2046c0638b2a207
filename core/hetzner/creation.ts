import type { Transport } from './account';
import { HetznerClient } from './client';
import { HetznerError } from './errors';
import { object, objects, text, type Json } from '../common/json';
import { exchange, failureOf, parse } from './request';
import type { Route } from './routes';

// The only writes to Hetzner: a network and a firewall, which cost nothing.

export type Creatable = 'network' | 'firewall';

export interface Wanted {
  name: string;
  labels: Record<string, string>;
}

function nameTaken(kind: Creatable, name: string): Error {
  return new Error(
    `The project has a ${kind} named ${name} that was not created for this cluster. Pick it in the pools, or give the cluster another name.`,
  );
}

function refusalOf(kind: Creatable, status: number, body: string, route: Route): Error {
  const { code } = object(parse(body)?.error);
  if (code === 'forbidden' || code === 'token_readonly') {
    return new Error(
      `The cloud credential's token may only read, so it can create neither a ${kind} nor servers. Give the credential a Read & Write token.`,
    );
  }
  if (code === 'resource_limit_exceeded') {
    return new Error(
      `The project has reached its limit of ${kind}s. Delete one that is unused, or ask Hetzner to raise the limit.`,
    );
  }
  if (code === 'invalid_input') {
    return new Error(
      `Hetzner refused the ${kind} as it is described here. Create it in the Hetzner Console, then press Refresh.`,
    );
  }
  return new HetznerError(failureOf(status, body, route));
}

/**
 * Resolves to the id of the resource with this name and these labels, which it creates if there is none.
 * Hetzner takes no idempotency key, so it looks first, and looks again after any failure: the reply may only be lost.
 */
export async function findOrCreate(
  kind: Creatable,
  wanted: Wanted,
  route: Route,
  transport: Transport,
): Promise<string> {
  const client = new HetznerClient({ ...transport, route });
  const { signal } = new AbortController();
  const list = `${kind}s`;

  async function find(): Promise<Json | undefined> {
    const reply = await client.get(`${list}?name=${encodeURIComponent(wanted.name)}`, signal);
    return objects(reply[list]).find(({ name }) => name === wanted.name);
  }

  function idOfOurs(row: Json): string {
    const isOurs = Object.entries(wanted.labels).every(([key, value]) => object(row.labels)[key] === value);
    if (!isOurs) throw nameTaken(kind, wanted.name);
    return text(row.id);
  }

  async function create(): Promise<Json> {
    const { fetch, timeoutMs = 10_000 } = transport;
    const headers = { ...route.headers, 'Content-Type': 'application/json' };
    const post = { method: 'POST', body: JSON.stringify(wanted), headers };
    const { status, body } = await exchange(list, { fetch, route, timeoutMs, signal }, post);
    const created = object(parse(body)?.[kind]);
    if (status !== 201 || !created.id) throw refusalOf(kind, status, body, route);
    return created;
  }

  const found = await find();
  if (found) return idOfOurs(found);
  try {
    return text((await create()).id);
  } catch (error) {
    const late = await find().catch(() => undefined);
    if (!late) throw error;
    return idOfOurs(late);
  }
}
