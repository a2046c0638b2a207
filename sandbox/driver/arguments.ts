// How Rancher turns a stored config into the driver's arguments. It consults no schema for that.
import { OTHER_TOKEN, TOKEN } from '../hetzner';

export type Config = Record<string, unknown>;

export type Engine = 'rke1' | 'rke2';

/** A switch has no value. */
type Argument = [flag: string, value?: string];

const MASK = '********';

/** Only a capital starts a new word, so `disablePublic4` does not come back as `disable-public-4`. */
function flagOf(field: string): string {
  return ['--hetzner', ...field.split(/(?<=[a-z])(?=[A-Z])/)].join('-').toLowerCase();
}

/** Go's `%v` for a float64, which is what every JSON number has become by then. */
function goNumber(value: number): string {
  const [digits, exponent = ''] = value.toExponential().split('e');
  const power = Number(exponent);
  if (power >= -4 && power < 6) return String(value);
  return `${digits}e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
}

/** Rancher passes over what it has no case for: a map, and a list's item that is no string. */
function argumentsOfField(field: string, value: unknown): Argument[] {
  const flag = flagOf(field);
  if (value === true) return [[flag]];
  if (typeof value === 'number') return [[flag, goNumber(value)]];
  if (typeof value === 'string' && value !== '') return [[flag, value]];
  if (Array.isArray(value))
    return value.filter((item) => typeof item === 'string').map((item) => [flag, item]);
  return [];
}

function inByteOrder(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/**
 * Rancher visits a template's fields in random order, and each list in its own. Here the fields are sorted.
 * For a pool (`rke2`) it sorts the whole words `--flag=value`, which reorders lists.
 */
export function realArguments(config: Config, engine: Engine): Argument[] {
  const orderOf = (argument: Argument): string => (engine === 'rke2' ? argument.join('=') : argument[0]);
  return Object.entries(config)
    .flatMap(([field, value]) => argumentsOfField(field, value))
    .sort((a, b) => inByteOrder(orderOf(a), orderOf(b)));
}

/** Unlike Rancher's, these arguments get printed. So tokens are masked, wherever they were pasted. */
function maskedArguments(config: Config, engine: Engine): Argument[] {
  const tokens = [config.apiToken, TOKEN, OTHER_TOKEN].filter(Boolean).map(String);
  const mask = (text: string): string => tokens.reduce((rest, token) => rest.replaceAll(token, MASK), text);

  return realArguments(config, engine).map(([flag, value]) =>
    value === undefined ? [flag] : [flag, mask(value)],
  );
}

/** Each as `--flag=value`. */
export function argumentsOf(config: Config, engine: Engine): string[] {
  return maskedArguments(config, engine).map((argument) => argument.join('='));
}

function quoted(word: string): string {
  return /^[\w=./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
}

/** What the demo shows for a template. Rancher needs no quotes, as it uses no shell; a reader does. */
export function commandOf(config: Config): string {
  const lines = maskedArguments(config, 'rke1').map(([flag, value]) =>
    value === undefined ? quoted(flag) : `${quoted(flag)} ${quoted(value)}`,
  );
  return ['rancher-machine create -d hetzner', ...lines].join(' \\\n  ');
}
