/** Thrown wherever a write turns out to be one that Hetzner refuses. It becomes the error reply. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function refuse(status: number, code: string, message: string): never {
  throw new Refusal(status, code, message);
}

export function invalid(message: string): never {
  refuse(422, 'invalid_input', message);
}

export function requireFreeName(rows: { name: string }[], name = ''): string {
  if (!name) invalid('the name is missing');
  if (rows.some((row) => row.name === name)) refuse(409, 'uniqueness_error', 'the name is already used');
  return name;
}
