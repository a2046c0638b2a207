import type { Gate } from '../gate';

interface Scope {
  /** The path under `/v1/`, such as `images`. Without it the fault hits every path. */
  path?: string;
  /** Without it the fault hits every method. */
  method?: string;
  /** With `disconnect`: a write takes effect, and only its reply is lost. */
  stored?: boolean;
  page?: number;
  /** Narrows the fault to requests with these parameters, such as `{ type: 'snapshot' }`. */
  query?: Record<string, string>;
  /** Without it the fault lasts until it is removed. */
  times?: number;
}

type Effect =
  /** Hetzner's error body, with the usual code for the status unless one is given. */
  | { kind?: 'error'; status: number; code?: string }
  /** An HTML page, as a captive portal or a load balancer sends. The status defaults to 200. */
  | { kind: 'not-json'; status?: number }
  /** The right reply, once the gate is open. */
  | { kind: 'held'; gate: Gate }
  /** A server's creation is accepted, and its action then fails with this message. */
  | { kind: 'failed-action'; message: string }
  /** No reply at all, a dropped connection, or a `next_page` that is never null. */
  | { kind: 'hang' | 'disconnect' | 'endless' };

export type Fault = Scope & Effect;

export interface Target {
  method: string;
  path: string;
  page: number;
  query: URLSearchParams;
}

function hits(fault: Fault, { method, path, page, query }: Target): boolean {
  return (
    fault.times !== 0 &&
    (fault.path ?? path) === path &&
    (fault.method ?? method) === method &&
    (fault.page ?? page) === page &&
    Object.entries(fault.query ?? {}).every(([key, value]) => query.getAll(key).includes(value))
  );
}

/** The first fault that hits this request, which uses up one of its times. */
export function takeFault(faults: Fault[], target: Target): Fault | undefined {
  const fault = faults.find((candidate) => hits(candidate, target));
  if (fault?.times) fault.times -= 1;
  return fault;
}
