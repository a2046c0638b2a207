import { HetznerError, type FailureKind } from './errors';
import { object, type Json } from '../common/json';
import type { Route } from './routes';

interface Sent {
  headers: Record<string, string>;
  method?: string;
  body?: string;
}

export type Fetch = (
  url: string,
  init: Sent & { signal: AbortSignal; credentials?: 'omit'; redirect?: 'manual'; keepalive?: boolean },
) => Promise<{ status: number; headers?: { get(name: string): string | null }; text(): Promise<string> }>;

export interface Attempt {
  fetch: Fetch;
  route: Route;
  timeoutMs: number;
  signal: AbortSignal;
}

export function parse(body: string): Json | undefined {
  try {
    return object(JSON.parse(body));
  } catch {
    return undefined;
  }
}

export function failureOf(status: number, body: string, { via }: Route): FailureKind {
  const reply = parse(body);
  const { code } = object(reply?.error);
  if (status === 502 && !body && via !== 'direct') return 'proxy-refused';
  if (status === 401 && !code && via !== 'direct') return 'rancher-login';
  if (status === 401) return via === 'credential' ? 'credential-rejected' : 'unauthorized';
  if (status === 429) return 'rate-limit';
  if (status >= 500 || code === 'maintenance') return 'outage';
  return reply ? 'unexpected' : 'not-json';
}

/** Rejects with a HetznerError where no reply comes. */
export async function exchange(
  path: string,
  { fetch, route, timeoutMs, signal }: Attempt,
  sent: Sent,
): Promise<{ status: number; body: string }> {
  if (signal.aborted) throw new HetznerError('cancelled');
  if (!route.isSendable) throw new HetznerError('token-characters');

  const timeout = AbortSignal.timeout(timeoutMs);
  const init = { ...sent, signal: AbortSignal.any([signal, timeout]) };
  try {
    const response = await fetch(`${route.endpoint}/${path}`, init);
    return { status: response.status, body: await response.text() };
  } catch (error) {
    if (signal.aborted) throw new HetznerError('cancelled');
    if (error instanceof HetznerError) throw error;
    throw new HetznerError(timeout.aborted ? 'timeout' : 'unreachable');
  }
}

/** One GET. Rejects with a HetznerError only. */
export async function request(path: string, attempt: Attempt): Promise<Json> {
  const { status, body } = await exchange(path, attempt, { headers: attempt.route.headers });
  const reply = status === 200 && parse(body);
  if (!reply) throw new HetznerError(failureOf(status, body, attempt.route));
  return reply;
}
