import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { buffer } from 'node:stream/consumers';

/** Unlike `fetch`, this sends the path as written, follows no redirect and decompresses nothing. */
export async function request(origin: string, path: string, options: RequestOptions = {}) {
  const sent = (origin.startsWith('https') ? https : http).request(origin, { path, ...options }).end();
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}
