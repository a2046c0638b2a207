import { HetznerError } from './errors';
import type { Json } from './json';
import { request, type Fetch } from './request';
import type { Route } from './routes';

export interface ClientOptions {
  fetch: Fetch;
  route: Route;
  /** Taken, and kept, once Rancher's proxy refuses `route`. */
  fallback?: Route;
  timeoutMs?: number;
  /** The pause before each retry, and so their number. */
  backoffMs?: readonly number[];
}

export const MAX_PARALLEL_REQUESTS = 6;

/** Reads from Hetzner, a few requests at a time. It has no way to write. */
export class HetznerClient {
  private readonly options: ClientOptions;
  private route: Route;
  private running = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(options: ClientOptions) {
    this.options = options;
    this.route = options.route;
  }

  async get(path: string, signal: AbortSignal): Promise<Json> {
    const pauses = [...(this.options.backoffMs ?? [300, 1000])];
    for (;;) {
      try {
        return await this.inTurn(() => this.send(path, signal));
      } catch (error) {
        const pause = pauses.shift();
        if (pause === undefined || !(error as HetznerError).isPassing) throw error;
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    }
  }

  private async send(path: string, signal: AbortSignal): Promise<Json> {
    const { fetch, fallback, timeoutMs = 10_000 } = this.options;
    try {
      return await request(path, { fetch, route: this.route, timeoutMs, signal });
    } catch (error) {
      if (!fallback || !(error instanceof HetznerError) || error.kind !== 'proxy-refused') throw error;
      this.route = fallback;
      return request(path, { fetch, route: fallback, timeoutMs, signal });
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
