import { listOf, type Config } from '../driver/config';
import type { Resource } from '../hetzner/catalogue';
import { findResource } from '../hetzner/lookup';
import type { ProblemCode } from './codes';
import { error, type Problem, type Problems, type Subject } from './problem';
import { removal } from './repairs';

export function gone(
  code: ProblemCode,
  config: Config,
  key: string,
  noun: string,
  reference: string,
): Problem {
  const message = `${noun} ${reference} does not exist in this project. Remove it or pick another.`;
  return error(code, key, message, removal(config, key, reference));
}

function missing(config: Config, key: string, rows: Resource[] | undefined): string[] {
  return rows ? listOf(config, key).filter((reference) => reference && !findResource(rows, reference)) : [];
}

export function* checkReferences({ config, catalogue }: Subject): Problems {
  for (const reference of missing(config, 'networks', catalogue.networks)) {
    yield gone('network-gone', config, 'networks', 'Network', reference);
  }
  for (const reference of missing(config, 'firewalls', catalogue.firewalls)) {
    yield gone('firewall-gone', config, 'firewalls', 'Firewall', reference);
  }
}
