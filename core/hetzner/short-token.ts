import { text } from '../common/json';
import { HetznerError } from './errors';
import { parse, type Fetch } from './request';

const TOKENS = '/v3/tokens';
const LIFE_MS = 60_000;
/** A request that starts with a token must reach Rancher before that ends. */
const USE_MS = 30_000;
/** The next page of a list is asked for as soon as the last has arrived. */
const LINGER_MS = 500;
const TIMEOUT_MS = 10_000;

/** What a page gives for requests to the Rancher that served it. */
export interface Browser {
  fetch: Fetch;
  /** `document.cookie` */
  cookies(): string;
}

/** One API token of the signed-in user. It is deleted once it is idle, and ends after a minute even if that fails. */
export class ShortToken {
  /** As `name:secret`. */
  private readonly value: Promise<string>;
  private readonly createdAt = Date.now();
  private isRetired = false;
  private users = 0;
  private idle?: ReturnType<typeof setTimeout>;

  constructor(private readonly browser: Browser) {
    this.value = this.create();
  }

  get isUsable(): boolean {
    return !this.isRetired && Date.now() - this.createdAt < USE_MS;
  }

  async lendTo<Result>(work: (token: string) => Promise<Result>): Promise<Result> {
    clearTimeout(this.idle);
    this.users++;
    try {
      return await work(await this.value);
    } finally {
      if (!--this.users) this.idle = setTimeout(() => void this.remove(), this.isRetired ? 0 : LINGER_MS);
    }
  }

  /** No further request gets it, and it is deleted as soon as those that have it are answered. */
  retire(): void {
    this.isRetired = true;
  }

  private send(method: string, path: string, body?: string): ReturnType<Fetch> {
    const [, csrf = ''] = /(?:^|; )CSRF=([^;]*)/.exec(this.browser.cookies()) ?? [];
    const headers = { Accept: 'application/json', 'Content-Type': 'application/json', 'X-Api-Csrf': csrf };
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    return this.browser.fetch(path, { method, headers, body, signal, keepalive: true });
  }

  private async create(): Promise<string> {
    const wanted = { type: 'token', ttl: LIFE_MS, description: "Reads Hetzner's lists for one minute" };
    const reply = await this.send('POST', TOKENS, JSON.stringify(wanted)).catch(() => undefined);
    const token = text(parse((await reply?.text().catch(() => '')) ?? '')?.token);
    if (token) return token;
    this.retire();
    throw new HetznerError(reply?.status === 401 ? 'rancher-login' : 'cookie-needed');
  }

  private async remove(): Promise<void> {
    this.retire();
    await this.value
      .then((token) => this.send('DELETE', `${TOKENS}/${token.split(':')[0]}`))
      .catch(() => undefined);
  }
}
