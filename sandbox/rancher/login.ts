import { randomBytes } from 'node:crypto';
import express, { type Request, type RequestHandler, type Router } from 'express';
import { ApiError, notFound } from './api-error';

const COOKIES = { R_SESS: 'token-login:the-users-own-session', CSRF: 'b7e1c0ffee' };

export interface ApiToken {
  id: string;
  /** As `id:secret`. */
  token: string;
  ttl: number;
  createdAt: number;
  isDeleted?: boolean;
}

function cookieOf(request: Request, name: keyof typeof COOKIES): string | undefined {
  return new RegExp(`(?:^|; )${name}=([^;]*)`).exec(request.get('Cookie') ?? '')?.[1];
}

/** The user's session cookie, and the API tokens that are made with it. */
export class Login {
  /** For a page that another server serves, and that so was never signed in. */
  readonly sessionCookie = `R_SESS=${COOKIES.R_SESS}`;
  readonly tokens: ApiToken[] = [];
  /** A gateway in front of Rancher admits only requests with the cookie, and answers the others in this way. */
  gateway?: 'status' | 'redirect' | 'page';

  /** Signs in whoever opens a page, and serves `/v3/tokens`. */
  get routes(): Router {
    return express
      .Router()
      .use((request, response, next) => {
        if (request.get('Sec-Fetch-Mode') === 'navigate') {
          response
            .cookie('R_SESS', COOKIES.R_SESS, { httpOnly: true, encode: String })
            .cookie('CSRF', COOKIES.CSRF);
        }
        next();
      })
      .post('/v3/tokens', this.requireSession, express.json(), ({ body }, response) => {
        const id = `token-${this.tokens.length + 1}`;
        const token = { id, token: `${id}:${randomBytes(27).toString('hex')}`, ttl: body.ttl ?? 0 };
        this.tokens.push({ ...token, createdAt: Date.now() });
        response.status(201).json({ type: 'token', ...token });
      })
      .delete('/v3/tokens/:id', this.requireSession, ({ params }, response) => {
        const token = this.tokens.find(({ id, isDeleted }) => id === params.id && !isDeleted);
        if (!token) throw notFound(String(params.id));
        token.isDeleted = true;
        response.status(204).end();
      });
  }

  /** Stands before the proxy. A client that is no browser, as in a unit test, needs no login. */
  readonly admit: RequestHandler = (request, response, next) => {
    const hasSession = cookieOf(request, 'R_SESS') === COOKIES.R_SESS;
    if (this.gateway && !hasSession) {
      if (this.gateway === 'redirect') return response.redirect('/gateway/login');
      return void response.status(this.gateway === 'page' ? 200 : 403).send('<h1>Sign in</h1>');
    }
    const header = request.get('Authorization');
    const isValid = ({ token, ttl, createdAt, isDeleted }: ApiToken): boolean =>
      header === `Bearer ${token}` && !isDeleted && (!ttl || Date.now() < createdAt + ttl);
    const isBrowser = request.get('User-Agent')?.includes('Mozilla');
    if (header ? !this.tokens.some(isValid) : isBrowser && !hasSession) {
      throw new ApiError(401, 'Unauthorized', 'must authenticate');
    }
    next();
  };

  private readonly requireSession: RequestHandler = (request, _, next) => {
    if (cookieOf(request, 'R_SESS') !== COOKIES.R_SESS)
      throw new ApiError(401, 'Unauthorized', 'must authenticate');
    if (request.get('X-Api-Csrf') !== cookieOf(request, 'CSRF')) {
      throw new ApiError(422, 'InvalidCSRFToken', 'Invalid CSRF token');
    }
    next();
  };
}
