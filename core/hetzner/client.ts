import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { HetznerError, type FailureKind } from './errors';
import type { Json } from '../common/json';
import { request, type Fetch } from './request';
import type { Route } from './routes';

export interface ClientOptions {
  fetch: Fetch;
  route: Route;
  /** Tried when Rancher's proxy refuses `route`, and kept for as long as it reaches Hetzner. */
  fallback?: Route;
  timeoutMs?: number;
  /** The shortest pause before each retry, and so their number. Chance makes it up to twice as long. */
  backoffMs?: readonly [first?: number, second?: number];
}

export const MAX_PARALLEL_REQUESTS = 6;

function isFailure(error: unknown, ...kinds: FailureKind[]): boolean {
  return error instanceof HetznerError && kinds.includes(error.kind);
}

/** Reads from Hetzner, a few requests at a time. It has no way to write. */
export class HetznerClient {
  private readonly options: ClientOptions;
  private prefersFallback = false;
  private readonly inTurn = pLimit(MAX_PARALLEL_REQUESTS);

  constructor(options: ClientOptions) {
    this.options = options;
  }

  get(path: string, signal: AbortSignal): Promise<Json> {
    const { backoffMs = [300, 1000] } = this.options;
    const [first = 0, second = first] = backoffMs;
    return pRetry(() => this.inTurn(() => this.send(path, signal)), {
      retries: backoffMs.length,
      minTimeout: first,
      factor: first && second / first,
      randomize: true,
      shouldRetry: ({ error }) => error instanceof HetznerError && error.isPassing,
    });
  }

  private async send(path: string, signal: AbortSignal): Promise<Json> {
    const { fetch, route, fallback, timeoutMs = 10_000 } = this.options;
    if (!fallback) return request(path, { fetch, route, timeoutMs, signal });

    if (!this.prefersFallback) {
      try {
        return await request(path, { fetch, route, timeoutMs, signal });
      } catch (error) {
        if (!isFailure(error, 'proxy-refused')) throw error;
      }
    }
    try {
      const reply = await request(path, { fetch, route: fallback, timeoutMs, signal });
      this.prefersFallback = true;
      return reply;
    } catch (error) {
      // The proxy may only have dropped one request, so the next try goes there again.
      if (isFailure(error, 'unreachable', 'timeout')) this.prefersFallback = false;
      throw error;
    }
  }
}
