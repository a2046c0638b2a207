import { isUnset } from '../driver/config';
import { object, type Json } from '../common/json';
import { note, type Note } from './note';

/** A parsed value. Absent reads as empty, and another type throws an error that names the place. */
export interface Source {
  readonly value: unknown;
  at(key: string): Source;
  items(): Source[];
  mapping(): Json;
  text(): string;
  boolean(): boolean;
  count(): number;
  error(cause: string): Error;
}

/** The values that nobody chose, by path. */
export type Defaults = Record<string, unknown>;

/** A part of an RKE1 object. It remembers what was read, so that all else can be reported. */
export class Setting {
  private readonly children = new Map<string, Setting>();
  private isTaken = false;

  constructor(
    private readonly source: Source,
    private readonly notes: Note[],
    readonly path = '',
  ) {}

  get isSet(): boolean {
    return this.source.value !== undefined && this.source.value !== null;
  }

  at(path: string): Setting {
    const dot = path.indexOf('.');
    return dot < 0 ? this.child(path) : this.child(path.slice(0, dot)).at(path.slice(dot + 1));
  }

  entries(): [string, Setting][] {
    return Object.keys(this.source.mapping()).map((key) => [key, this.child(key)]);
  }

  items(): Setting[] {
    return this.source.items().map((item, index) => this.child(String(index), item));
  }

  /** Counts it as dealt with. */
  take(): Source {
    this.isTaken = true;
    return this.source;
  }

  text(): string {
    return this.take().text();
  }

  texts(): string[] {
    return this.items().map((item) => item.text());
  }

  /** For a flag's value, which a person may have written without quotes. */
  scalar(): string {
    const { value } = this.take();
    return typeof value === 'number' || typeof value === 'boolean' ? String(value) : this.text();
  }

  boolean(fallback = false): boolean {
    return this.isSet ? this.take().boolean() : fallback;
  }

  count(): number {
    return this.take().count();
  }

  /** For what has the same shape in RKE2. */
  copy(): unknown {
    const { value } = this.source;
    if (typeof value === 'string') return this.text();
    if (Array.isArray(value)) return this.items().map((item) => item.copy());
    if (typeof value !== 'object' || !value) return this.take().value;
    const entries = this.entries().filter(([, child]) => child.isSet);
    return Object.fromEntries(entries.map(([key, child]) => [key, child.copy()]));
  }

  report(severity: Note['severity'], text: string): void {
    this.notes.push(note(severity, `${this.path}: ${text}`));
  }

  /** Says why it is left out, if it is in use. */
  leave(severity: Note['severity'], reason: string): void {
    if (hasContent(this.take().value, this.path, {})) this.report(severity, reason);
  }

  /** The paths that are in use and were not read. Their values can be secret. */
  unread(defaults: Defaults): string[] {
    const { value } = this.source;
    if (this.isTaken) return [];
    if (!this.children.size) return hasContent(value, this.path, defaults) ? [this.path] : [];
    const children = Array.isArray(value) ? this.items() : this.entries().map(([, child]) => child);
    return children.flatMap((child) => child.unread(defaults));
  }

  /** Paths start afresh below it. */
  asRoot(): Setting {
    return new Setting(this.take(), this.notes);
  }

  private child(key: string, item?: Source): Setting {
    let child = this.children.get(key);
    if (!child) {
      const path = item ? `${this.path}[${key}]` : join(this.path, key);
      child = new Setting(item ?? this.source.at(key), this.notes, path);
      this.children.set(key, child);
    }
    return child;
  }
}

function join(path: string, key: string): string {
  return path ? `${path}.${key}` : key;
}

function hasContent(value: unknown, path: string, defaults: Defaults): boolean {
  if (value === undefined || value === null || value === '' || value === defaults[path]) return false;
  if (typeof value !== 'object' || Array.isArray(value)) {
    return defaults[path] === true || (!isUnset(value) && value !== 0);
  }
  return Object.entries(object(value)).some(([key, each]) => hasContent(each, join(path, key), defaults));
}

/** Without the keys that say nothing. Undefined if none is left. */
export function compact<Value extends object>(value: Value): Value | undefined {
  const isEmpty = (each: unknown): boolean =>
    typeof each === 'object' && each ? !Object.keys(each).length : isUnset(each);
  const entries = Object.entries(value).filter(([, each]) => !isEmpty(each));
  return entries.length ? (Object.fromEntries(entries) as Value) : undefined;
}
