import type { Json } from '../../core/hetzner/json';
import { InputError } from '../errors';
import { LIMITS } from './limits';

export function isMapping(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** A file, or a Terraform resource in one. */
export interface Source {
  file: string;
  /** The line on which each object starts. */
  lineOf(value: unknown): number | undefined;
  /** How many characters it takes up, where that bounds its size. */
  lengthOf?(value: unknown): number | undefined;
  address?: string;
  hasUnknownValues?: boolean;
}

const NOWHERE: Source = { file: '', lineOf: () => undefined };

/** A parsed value that knows where it came from. Absent and null read as empty; another type is an error. */
export class Node {
  constructor(
    readonly value: unknown,
    private readonly document: string,
    private readonly path = '',
    readonly source = NOWHERE,
  ) {}

  get line(): number {
    return this.source.lineOf(this.value) ?? 1;
  }

  get place(): string {
    return `${this.document}${this.path && `, at ${this.path}`}`;
  }

  /** The object that this Terraform resource declares. */
  declaring(value: unknown, address: string): Node {
    const source = { file: this.source.file, lineOf: () => this.line, address };
    return new Node(value, `${this.document}, ${address}`, '', source);
  }

  /** Never quotes the value, which may be a token. */
  error(cause: string): InputError {
    return new InputError(`${this.place}: ${cause}.`);
  }

  get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  at(key: string): Node {
    return new Node(this.mapping()[key], this.document, `${this.path}.${key}`, this.source);
  }

  mapping(): Json {
    if (!this.isSet) return {};
    if (isMapping(this.value)) return this.value;
    throw this.error('this must be an object with keys and values');
  }

  items(): Node[] {
    if (!this.isSet) return [];
    if (!Array.isArray(this.value)) throw this.error('this must be a list');
    if (this.value.length > LIMITS.objects)
      throw this.error(
        `this list is over the limit of ${LIMITS.objects.toLocaleString('en')} entries. Split it`,
      );
    return this.value.map(
      (item, index) => new Node(item, this.document, `${this.path}[${index}]`, this.source),
    );
  }

  text(): string {
    if (!this.isSet) return '';
    if (typeof this.value === 'string') return this.value;
    throw this.error('this must be text. Put it in quotes');
  }

  boolean(): boolean {
    if (!this.isSet) return false;
    if (typeof this.value === 'boolean') return this.value;
    throw this.error('this must be true or false, without quotes');
  }

  count(): number {
    if (!this.isSet) return 0;
    if (Number.isInteger(this.value) && Number(this.value) >= 0) return Number(this.value);
    throw this.error('this must be a whole number from 0, without quotes');
  }
}
