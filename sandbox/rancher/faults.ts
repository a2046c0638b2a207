import type { RequestHandler, Response } from 'express';
import type { Gate } from '../gate';
import { ApiError, sendError } from './api-error';

export interface RancherFault {
  /** Without it the fault hits every method. */
  method?: string;
  /** Tested against the path, without the query. */
  path: RegExp;
  /** Replaces the reply. Under `/meta/proxy` it has no body, like the proxy's own 502. */
  status?: number | 'disconnect';
  /** For Rancher's error body. */
  message?: string;
  /** Holds up the request or, with `stored`, its reply. */
  gate?: Pick<Gate, 'pass'>;
  /** The write takes effect at once, and only its reply is late or lost. Not for the proxy. */
  stored?: boolean;
  /** Without it the fault lasts until it is removed. */
  times?: number;
}

/** The first fault that hits this request, which uses up one of its times. */
function takeFault(faults: RancherFault[], method: string, path: string): RancherFault | undefined {
  const fault = faults.find(
    (one) => one.times !== 0 && (one.method ?? method).toUpperCase() === method && path.search(one.path) >= 0,
  );
  if (fault?.times) fault.times -= 1;
  return fault;
}

/** Calls back in place of sending the reply. `release` sends it after all. */
function holdReply(response: Response, onReply: (release: () => void) => void): void {
  const { end } = response;
  response.end = (...chunk: unknown[]): Response => {
    response.end = end;
    onReply(() => Reflect.apply(end, response, chunk));
    return response;
  };
}

/** Applies the faults that are in the list when a request arrives. */
export function withFaults(faults: RancherFault[]): RequestHandler {
  return (request, response, next): void => {
    const [path = ''] = request.originalUrl.split('?');
    const fault = takeFault(faults, request.method, path);
    if (!fault) return next();

    const { status, message = 'The server failed.', gate, stored } = fault;
    const isProxied = path.startsWith('/meta/proxy/');

    function strike(carryOn: () => void): void {
      if (status === undefined) carryOn();
      // Chromium silently repeats a request, even a POST, if a reused connection closes before its first byte.
      else if (status === 'disconnect') request.socket.end('This is no HTTP reply.');
      else if (isProxied) response.status(status).end();
      else sendError(response, new ApiError(status, status === 409 ? 'Conflict' : 'ServerError', message));
    }
    const strikeLater = (carryOn: () => void): void =>
      void Promise.resolve(gate?.pass()).then(() => strike(carryOn));

    if (!stored || isProxied) return strikeLater(next);
    holdReply(response, strikeLater);
    next();
  };
}
