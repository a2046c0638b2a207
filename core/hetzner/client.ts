import { HetznerError, type FailureKind } from './errors';
import type { Json } from './json';
import { request, type Fetch } from './request';
import type { Route } from './routes';

export interface ClientOptions {
  fetch: Fetch;
  route: Route;
  /** Tried when Rancher's proxy refuses `route`, and kept for as long as it reaches Hetzner. */
  fallback?: Route;
  timeoutMs?: number;
  /** The shortest pause before each retry, and so their number. Chance makes it up to twice as long. */
  backoffMs?: readonly number[];
}

export const MAX_PARALLEL_REQUESTS = 6;

function isFailure(error: unknown, ...kinds: FailureKind[]): boolean {
  return error instanceof HetznerError && kinds.includes(error.kind);
}

/** Reads from Hetzner, a few requests at a time. It has no way to write. */
export class HetznerClient {
  private readonly options: ClientOptions;
  private prefersFallback = false;
  private running = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(options: ClientOptions) {
    this.options = options;
  }

  async get(path: string, signal: AbortSignal): Promise<Json> {
    const pauses = [...(this.options.backoffMs ?? [300, 1000])];
    for (;;) {
      try {
        return await this.inTurn(() => this.send(path, signal));
      } catch (error) {
        const pause = pauses.shift();
        if (pause === undefined || !(error as HetznerError).isPassing) throw error;
        await new Promise((resolve) => setTimeout(resolve, pause * (1 + Math.random())));
      }
    }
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

  private async inTurn(task: () => Promise<Json>): Promise<Json> {
    if (this.running < MAX_PARALLEL_REQUESTS) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await task();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }
}
