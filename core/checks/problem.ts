import type { Config, Engine } from '../driver/config';
import type { Driver } from '../driver/schema';
import type { Catalogue } from '../hetzner/catalogue';
import type { NodeLabels } from '../labels/grammar';
import type { ProblemCode } from './codes';

/** What surrounds a config. A check that needs a fact which is left out stays silent. */
export interface Context {
  nodeLabels?: NodeLabels;
  /** A cloud credential or a write-only token stands in for `apiToken`. */
  hasHiddenToken?: boolean;
  /** The most servers that exist at once, counting autoscaling and a rolling update. */
  nodes?: number;
  runsEtcd?: boolean;
  /** Rancher hands a pool's inline `userData` to the driver as a file. */
  userDataAlias?: boolean;
}

export interface Subject extends Context {
  config: Config;
  engine: Engine;
  driver: Driver;
  catalogue: Catalogue;
  /** Milliseconds since 1970. */
  now: number;
  /** The config before this edit, if there is one. */
  stored?: Config;
}

export interface Repair {
  label: string;
  patch: Config;
}

export interface Problem<Code extends string = string> {
  code: Code;
  /** An error will make creating a node fail. */
  severity: 'error' | 'warning';
  /** The config key, or `labels` for the node labels. */
  field: string;
  message: string;
  repair?: Repair;
}

export type Report<Code extends string> = (
  code: Code,
  field: string,
  message: string,
  repair?: Repair,
) => Problem<Code>;

export function reporter<Code extends string>(severity: Problem['severity']): Report<Code> {
  return (code, field, message, repair) => ({ code, severity, field, message, ...(repair && { repair }) });
}

export const error = reporter<ProblemCode>('error');
export const warning = reporter<ProblemCode>('warning');

export type Problems = Iterable<Problem>;
