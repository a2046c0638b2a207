import { object } from '../common/json';
import type { Transport } from './account';
import { HetznerClient } from './client';
import { HetznerError } from './errors';
import { parse, type Fetch } from './request';
import { CREDENTIAL_HEADER, credentialRoute, proxyRoute } from './routes';
import { ShortToken, type Browser } from './short-token';

type Reply = Awaited<ReturnType<Fetch>>;

const FORM_OPENS_MS = 1000;

/** Whether Rancher, or a gateway in front of it, has turned a request away before the proxy saw it. */
function isTurnedAway({ status, headers }: Reply, body: string): boolean {
  // The proxy adds this policy to every reply that it passes on.
  if (headers?.get('Content-Security-Policy')?.includes('sandbox')) return false;
  const json = parse(body);
  const isHetzners = status < 300 ? json !== undefined : Boolean(object(json?.error).code);
  return !isHetzners && status < 429;
}

/**
 * A page's way to Hetzner. For a cloud credential, Rancher's proxy forwards the user's login cookie. So such a request
 * leaves the cookie out, and shows Rancher a token of one minute, which the proxy replaces with the credential's.
 * Where that is refused, nothing more is sent until the user has chosen another way.
 */
export class CredentialAccess implements Transport {
  private shortToken?: ShortToken;
  private maySendCookie = false;
  /** By the header of the credential that each stands in for. They are never stored. */
  private readonly typedTokens = new Map<string | undefined, string>();

  constructor(private readonly browser: Browser) {}

  readonly fetch: Fetch = (url, init) => {
    const { [CREDENTIAL_HEADER]: credential, ...others } = init.headers;
    const typed = this.typedTokens.get(credential);
    if (typed)
      return this.browser.fetch(url, { ...init, headers: { ...others, ...proxyRoute(typed).headers } });
    return credential && !this.maySendCookie ? this.withoutCookie(url, init) : this.browser.fetch(url, init);
  };

  /** Asks Rancher for its token ahead of a form that is about to open. A refusal shows when the form asks. */
  prepare(): void {
    if (this.maySendCookie) return;
    this.usableToken()
      .lendTo(() => new Promise((resolve) => setTimeout(resolve, FORM_OPENS_MS)))
      .catch(() => undefined);
  }

  allowCookie(): void {
    this.maySendCookie = true;
  }

  /** Uses a token in place of a credential until the page is loaded again. Rejects with Hetzner's refusal. */
  async useToken(credentialId: string, typed: string): Promise<void> {
    const token = typed.trim();
    await testToken(token, this);
    this.typedTokens.set(credentialRoute(credentialId).headers[CREDENTIAL_HEADER], token);
  }

  private usableToken(): ShortToken {
    if (!this.shortToken?.isUsable) this.shortToken = new ShortToken(this.browser);
    return this.shortToken;
  }

  private withoutCookie(...[url, init]: Parameters<Fetch>): Promise<Reply> {
    const shortToken = this.usableToken();
    return shortToken.lendTo(async (token) => {
      const headers = { ...init.headers, Authorization: `Bearer ${token}` };
      // A gateway's redirect to its login page must not be followed with the token.
      const reply = await this.browser.fetch(url, {
        ...init,
        headers,
        credentials: 'omit',
        redirect: 'manual',
      });
      const body = await reply.text();
      // Where Rancher could not read the credential, its proxy has sent our token on instead.
      if (reply.status === 401) shortToken.retire();
      if (isTurnedAway(reply, body)) throw new HetznerError('cookie-needed');
      return { status: reply.status, text: async () => body };
    });
  }
}

/** Rejects with Hetzner's refusal. */
export async function testToken(token: string, { fetch }: Transport): Promise<void> {
  const client = new HetznerClient({ fetch, route: proxyRoute(token) });
  await client.get('locations?per_page=1', new AbortController().signal);
}
