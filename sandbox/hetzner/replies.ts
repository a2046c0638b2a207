import { selects } from './labels';
import type { Lists, Project } from './types';

export interface Reply {
  status: number;
  body: object;
}

type Row = Lists[keyof Lists][number];

const DEFAULT_PAGE_SIZE = 25;
const MAX_PAGE_SIZE = 50;
const FILTERS = ['type', 'status', 'architecture', 'name', 'fingerprint', 'id'];

const ERRORS: Record<number, [code: string, message: string]> = {
  401: ['unauthorized', 'unable to authenticate'],
  403: ['forbidden', 'not permitted'],
  404: ['not_found', 'not found'],
  405: ['method_not_allowed', 'not allowed'],
  409: ['conflict', 'changed during the request'],
  410: ['deprecated_api_endpoint', 'this endpoint was removed'],
  429: ['rate_limit_exceeded', 'too many requests'],
  502: ['bad_gateway', 'bad gateway'],
  503: ['unavailable', 'service unavailable'],
  504: ['timeout', 'timed out'],
};

export function errorReply(status: number, code?: string, message?: string): Reply {
  const [usualCode, usualMessage] = ERRORS[status] ?? ['server_error', 'internal error'];
  // Hetzner's client drops the message of this error if it has no details.
  const details = code === 'invalid_input' ? { details: { fields: [] } } : {};
  return {
    status,
    body: { error: { code: code ?? usualCode, message: message ?? usualMessage, ...details } },
  };
}

/** Bad paging values are no error at Hetzner; they act as the default. */
function positive(text: string | null, fallback: number): number {
  const value = Math.trunc(Number(text));
  return value > 0 ? value : fallback;
}

export function pageOf(query: URLSearchParams): number {
  return positive(query.get('page'), 1);
}

function isListed(row: Row, query: URLSearchParams): boolean {
  const isDeprecatedImage = 'os_flavor' in row && row.deprecation !== null;
  if (isDeprecatedImage && query.get('include_deprecated') !== 'true') return false;

  const [selector, ip] = [query.get('label_selector'), query.get('ip')];
  if (selector && 'labels' in row && !selects(selector, row.labels)) return false;
  // An IPv6 address is listed with its prefix length.
  if (ip && 'ip' in row && String(row.ip).split('/')[0] !== ip) return false;

  return Object.entries(row).every(
    ([key, value]) => !FILTERS.includes(key) || !query.has(key) || query.getAll(key).includes(String(value)),
  );
}

function listReply(name: string, all: Row[], query: URLSearchParams, endless: boolean): Reply {
  const rows = all.filter((row) => isListed(row, query));
  const size = Math.min(positive(query.get('per_page'), DEFAULT_PAGE_SIZE), MAX_PAGE_SIZE);
  const page = pageOf(query);
  const last = Math.max(1, Math.ceil(rows.length / size));
  const start = (endless ? (page - 1) % last : page - 1) * size;
  const pagination = {
    page,
    per_page: size,
    previous_page: page > 1 ? page - 1 : null,
    next_page: endless || page < last ? page + 1 : null,
    last_page: endless ? null : last,
    total_entries: endless ? null : rows.length,
  };
  return { status: 200, body: { [name]: rows.slice(start, start + size), meta: { pagination } } };
}

/** Answers a GET of `path`, such as `images` or `images/7`. An endless list starts over instead of ending. */
export function projectReply(project: Project, path: string, query: URLSearchParams, endless = false): Reply {
  if (path === 'pricing') return { status: 200, body: { pricing: project.pricing } };
  if (path === 'datacenters') return errorReply(410);

  const [name = '', id] = path.split('/');
  const rows: Row[] = project[name as keyof Lists];
  if (!Array.isArray(rows)) return errorReply(404);
  if (id === undefined) return listReply(name, rows, query, endless);

  const row = rows.find((candidate) => String(candidate.id) === id);
  return row ? { status: 200, body: { [name.replace(/s$/, '')]: row } } : errorReply(404);
}
