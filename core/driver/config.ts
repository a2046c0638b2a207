/** A `hetznerConfig` as Rancher holds it. Scripts and kubectl can store a value of any type. */
export type Config = Record<string, unknown>;

/** `rke1` is a node template; `rke2` is an RKE2 or K3s machine pool. */
export type Engine = 'rke1' | 'rke2';

export function textOf(config: Config, key: string): string {
  const value = config[key];
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

export function listOf(config: Config, key: string): string[] {
  const value = config[key];
  return Array.isArray(value) ? value.map((item) => (typeof item === 'object' ? '' : String(item))) : [];
}

export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}

export function isOn(config: Config, key: string): boolean {
  return config[key] === true;
}

/** The driver reads the id "0" as no id. */
export function idOf(config: Config, key: string): string {
  const id = textOf(config, key);
  return id === '0' ? '' : id;
}

export function isDigits(text: string): boolean {
  return /^\d+$/.test(text);
}

/** True for every value that yields no flag. */
export function isUnset(value: unknown): boolean {
  return Array.isArray(value) ? value.length === 0 : !value && value !== 0;
}

/** The keys that yield a flag. */
export function setKeysOf(config: Config): string[] {
  return Object.keys(config).filter((key) => !isUnset(config[key]));
}

/** Compares by effect, so absent, null, empty and false are all the same. */
export function hasSameEffect(a: unknown, b: unknown): boolean {
  return (isUnset(a) && isUnset(b)) || JSON.stringify(a) === JSON.stringify(b);
}
