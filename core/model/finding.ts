import { listOf, type Config } from '../driver/config';
import { fieldOf, type Key } from '../driver/fields';
import type { ListName } from '../hetzner/catalogue';
import type { Code } from './codes';

/** A config key, the node labels, or something outside the config. */
export type Field = Key | 'labels' | 'cluster';

export interface Repair {
  label: string;
  /** Exact values to store. */
  patch: Config;
  /** A JSON merge patch for the cluster's spec. */
  specPatch?: object;
  /** It keeps what the owner asked for, so a command may make it unasked. */
  isSafe?: boolean;
}

interface Details {
  /** The values at fault. They tell this finding from another of its code, and are never shown. */
  about?: readonly unknown[];
  /** How bad it is, where that can be counted: more is worse. */
  extent?: number;
  repair?: Repair;
  /** The values to store in place of a type or image that is going or gone. The way out describes them. */
  alternative?: Config;
  /** The project's list that lacks the value. */
  absentFrom?: ListName;
  /** Findings that also hold, but only matter once this one is put right. */
  hides?: Finding[];
}

export interface Finding extends Details {
  code: Code;
  /** An error will make creating a node, or its joining, fail. */
  severity: 'error' | 'warning';
  field: Field;
  /** These two sentences are only shown, never compared. */
  cause: string;
  /** A repair's button takes its place, unless it describes an alternative. */
  wayOut: string;
  /** Set by the plan: the id of its template or pool, unless it is the whole cluster's. */
  place?: string;
  /** Set by the plan: the draft brought it, or made it worse. */
  isNew?: boolean;
}

export function blocks({ severity, isNew }: Finding): boolean {
  return severity === 'error' && isNew === true;
}

export type Findings = Iterable<Finding>;

export function error(code: Code, field: Field, cause: string, wayOut: string, details?: Details): Finding {
  return { code, severity: 'error', field, cause, wayOut, ...details };
}

export function warning(code: Code, field: Field, cause: string, wayOut: string, details?: Details): Finding {
  return { code, severity: 'warning', field, cause, wayOut, ...details };
}

export function messageOf({ cause, wayOut }: Pick<Finding, 'cause' | 'wayOut'>): string {
  return `${cause} ${wayOut}`;
}

/** Reports the first error alone, or else the first finding. The others still count as known when an edit brings them to light. */
export function firstOf(findings: Findings): Finding[] {
  const all = [...findings];
  const first = all.find(({ severity }) => severity === 'error') ?? all[0];
  return first ? [{ ...first, hides: all.filter((other) => other !== first) }] : [];
}

/** Takes one entry out of a list, or clears a field that holds a single value. */
export function removal(config: Config, key: Key, entry: string, label = 'Remove it'): Repair {
  const isList = fieldOf(key) ? fieldOf(key)?.type === 'list' : Array.isArray(config[key]);
  const rest = isList ? listOf(config, key).filter((other) => other !== entry) : '';
  return { label, patch: { [key]: rest } };
}

export function safe(repair: Repair): Repair {
  return { ...repair, isSafe: true };
}
