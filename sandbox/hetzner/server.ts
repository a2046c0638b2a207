import { setTimeout as sleep } from 'node:timers/promises';
import express, { type NextFunction, type Request, type Response } from 'express';
import { listen } from '../listen';
import { type Fault, takeFault, type Target } from './faults';
import { makeOtherProject, makeProject } from './project';
import { errorReply, pageOf, projectReply, type Reply } from './replies';
import type { Project } from './types';
import { writeReply } from './writes';

export const HETZNER_HOST = 'api.hetzner.cloud';
export const TOKEN = 'FAKE'.padEnd(64, '0');
export const OTHER_TOKEN = 'OTHER'.padEnd(64, '0');

export interface HetznerOptions {
  project?: Project;
  otherProject?: Project;
  /** Milliseconds before each reply. */
  delay?: number;
  faults?: Fault[];
  port?: number;
}

export interface LoggedRequest extends Target {
  method: string;
  url: string;
  token: string | undefined;
  headers: Request['headers'];
  body?: object;
  /** For a write, once it is answered. */
  reply?: Reply;
}

interface State {
  /** What `TOKEN` sees. */
  project: Project;
  /** What `OTHER_TOKEN` sees. */
  otherProject: Project;
  delay: number;
  faults: Fault[];
  /** In order of arrival, without preflights. */
  requests: LoggedRequest[];
}

/** Changes to the state apply from the next reply. */
export interface FakeHetzner extends State {
  origin: string;
  /** Stands for `https://api.hetzner.cloud/v1`. */
  url: string;
  fail(fault: Fault): void;
  /** Removes every fault. */
  recover(): void;
  close(): Promise<void>;
}

function allowAnyOrigin(request: Request, response: Response, next: NextFunction): void {
  response.set('Access-Control-Allow-Origin', '*');
  if (request.method !== 'OPTIONS') return next();
  response.set('Access-Control-Allow-Methods', 'GET');
  response.set('Access-Control-Allow-Headers', 'Authorization, Content-Type');
  response.status(204).end();
}

function parse(request: Request): LoggedRequest {
  const { pathname, searchParams: query } = new URL(request.url, `https://${HETZNER_HOST}`);
  return {
    method: request.method,
    url: request.originalUrl,
    path: pathname.slice(1),
    page: pageOf(query),
    query,
    token: request.get('Authorization')?.match(/^Bearer (.+)$/)?.[1],
    headers: request.headers,
    body: request.body,
  };
}

export function projectOf({ project, otherProject }: State, token?: string): Project | undefined {
  return token === TOKEN ? project : token === OTHER_TOKEN ? otherProject : undefined;
}

function replyTo(state: State, { method, path, query, token, body }: LoggedRequest, fault?: Fault): Reply {
  if (fault && 'status' in fault && fault.kind !== 'not-json') return errorReply(fault.status, fault.code);
  const project = projectOf(state, token);
  if (!project) return errorReply(401);
  if (method === 'GET') return projectReply(project, path, query, fault?.kind === 'endless');
  return writeReply(project, method, path, body, fault?.kind === 'failed-action' ? fault.message : undefined);
}

async function answer(state: State, request: Request, response: Response): Promise<void> {
  const logged = parse(request);
  state.requests.push(logged);
  const fault = takeFault(state.faults, logged);
  if (fault?.kind === 'held') await fault.gate.pass();
  await sleep(state.delay, undefined, { ref: false });

  if (fault?.kind === 'disconnect') {
    if (fault.stored) replyTo(state, logged);
    response.destroy();
  } else if (fault?.kind === 'not-json') {
    response.status(fault.status ?? 200).send('<!doctype html><h1>Something is in the way</h1>');
  } else if (fault?.kind !== 'hang') {
    const { status, body } = replyTo(state, logged, fault);
    if (logged.method !== 'GET') logged.reply = structuredClone({ status, body });
    response.set({ 'RateLimit-Limit': '3600', 'RateLimit-Remaining': status === 429 ? '0' : '3599' });
    response.status(status).json(body);
  }
}

export async function startHetzner(options: HetznerOptions = {}): Promise<FakeHetzner> {
  const state: State = {
    project: options.project ?? makeProject(),
    otherProject: options.otherProject ?? makeOtherProject(),
    delay: options.delay ?? 0,
    faults: (options.faults ?? []).map((fault) => ({ ...fault })),
    requests: [],
  };
  const app = express()
    .disable('etag')
    .use(allowAnyOrigin, express.json({ limit: '1mb' }))
    .use('/v1', (request, response) => answer(state, request, response));
  const { origin, close } = await listen(app, options.port);

  return Object.assign(state, {
    origin,
    url: `${origin}/v1`,
    fail: (fault: Fault): void => void state.faults.push({ ...fault }),
    recover: (): void => void state.faults.splice(0),
    close,
  });
}
