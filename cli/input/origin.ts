import { object, text } from '../../core/facts';
import type { Node } from './node';

/** Where an object was read, and what the API server knows it by. A text is empty where the input lacks it. */
export class Origin {
  /** As given, or `-` for standard input. */
  readonly file: string;
  readonly line: number;
  readonly namespace: string;
  readonly name: string;
  readonly resourceVersion: string;
  /** The Terraform resource that declares it. */
  readonly address: string;
  readonly hasUnknownValues: boolean;

  constructor(
    node: Node,
    /** As Kubernetes spells it, whichever tool printed the object. */
    readonly kind: string,
  ) {
    const { metadata, id } = node.mapping();
    const { namespace, name, resourceVersion } = object(metadata);
    // `/v3` has no metadata, and joins both names in its id.
    const [ownName = '', ownNamespace = ''] = metadata ? [] : text(id).split(':').reverse();
    this.file = node.source.file;
    this.line = node.line;
    this.address = node.source.address ?? '';
    this.hasUnknownValues = node.source.hasUnknownValues ?? false;
    this.namespace = text(namespace) || ownNamespace;
    this.name = text(name) || ownName;
    this.resourceVersion = text(resourceVersion);
  }

  /** `namespace:name`, or the name alone. */
  get id(): string {
    return this.namespace && this.name ? `${this.namespace}:${this.name}` : this.namespace || this.name;
  }
}
