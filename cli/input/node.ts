import type { ZodType } from 'zod';
import type { Json } from '../../core/facts';
import { InputError } from '../errors';
import { isMapping, asStored, BOOLEAN, COUNT, LIST, MAPPING, TEXT } from './shape';

export { isMapping } from './shape';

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
    return this.child(key, this.mapping()[key]);
  }

  /** The value as the API server would store it. Throws an error that names the place of the first fault. */
  read<Value>(shape: ZodType<Value>, empty: Value): Value {
    if (!this.isSet) return empty;
    const result = shape.safeParse(this.value);
    if (result.success) return asStored(this.value, result.data) as Value;
    const [{ path = [], message = '' } = {}] = result.error.issues;
    throw path.reduce<Node>((node, key) => node.child(key, undefined), this).error(message);
  }

  private child(key: PropertyKey, value: unknown): Node {
    const step = typeof key === 'number' ? `[${key}]` : `.${String(key)}`;
    return new Node(value, this.document, this.path + step, this.source);
  }

  /** Every step into a value passes through here, so only a fault takes the way through zod. */
  mapping(): Json {
    return isMapping(this.value) ? this.value : this.read(MAPPING, {});
  }

  items(): Node[] {
    return this.read(LIST, []).map((item, index) => this.child(index, item));
  }

  text(): string {
    return this.read(TEXT, '');
  }

  boolean(): boolean {
    return this.read(BOOLEAN, false);
  }

  count(): number {
    return this.read(COUNT, 0);
  }
}
