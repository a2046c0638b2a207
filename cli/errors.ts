export const EXIT = { ok: 0, problems: 1, unusable: 2 } as const;

/** Something the user can put right. It is printed without a stack trace and ends the command. */
export class InputError extends Error {}

const WRITE_FAULTS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EFBIG: 'the file has reached the largest size that is allowed',
};

export class OutputError extends Error {
  readonly code?: string;

  constructor({ code, message }: NodeJS.ErrnoException) {
    super(`the output could not be written: ${WRITE_FAULTS[code ?? ''] ?? message}.`);
    this.code = code;
  }
}

/** An error from the operating system, such as a missing file or a port in use. */
export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && 'syscall' in error;
}
