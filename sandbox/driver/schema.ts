// How Rancher derives a config's schema from the flags that the driver's binary declares.
import { type Declaration, declaredFlags } from './declared-flags';

export interface SchemaField {
  type: string;
  default?: unknown;
}

export type DriverSchema = Record<string, SchemaField>;

/** The first word goes, whatever it is: `hetzner-ssh-port` is `sshPort`, and `wait-on-error` is `onError`. */
function fieldNameOf(flag: string): string {
  const [, first = '', ...others] = flag.split('-');
  return first + others.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
}

function fieldOf(declaration: Declaration): SchemaField {
  switch (declaration.kind) {
    case 'string':
    case 'int':
      return { type: 'string', default: String(declaration.default) };
    case 'bool':
      return { type: 'boolean', default: false };
    case 'slice':
      return { type: 'array[string]' };
  }
}

export function schemaOf(release: string): DriverSchema {
  const flags = [...declaredFlags(release)];
  return Object.fromEntries(flags.map(([flag, declaration]) => [fieldNameOf(flag), fieldOf(declaration)]));
}
