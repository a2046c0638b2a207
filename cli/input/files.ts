import { createReadStream, readFileSync, statSync } from 'node:fs';
import { InputError, isSystemError } from '../errors';

/** For all the files of one run together. */
export const MAX_INPUT_BYTES = 128 * 2 ** 20;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder; name the files in it',
  EACCES: 'you may not read this file',
};

export interface InputFile {
  /** What messages call it. */
  name: string;
  path?: string;
  bytes: Buffer;
}

export function nameOf(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** Reads each file in turn; `-` is standard input. */
export async function* readFiles(paths: readonly string[]): AsyncGenerator<InputFile> {
  let room = MAX_INPUT_BYTES;
  for (const path of new Set(paths)) {
    const name = nameOf(path);
    try {
      const bytes = await readAtMost(path, room);
      if (!bytes) {
        throw new InputError(
          `${name}: the input is over the limit of ${MAX_INPUT_BYTES / 2 ** 20} MiB. Split it.`,
        );
      }
      room -= bytes.length;
      yield { name, path, bytes };
    } catch (error) {
      if (!isSystemError(error)) throw error;
      throw new InputError(`${name}: ${CAUSES[error.code ?? ''] ?? error.message}.`);
    }
  }
}

/** A file is refused by its size, unread. A pipe has none, so it is dropped when it passes the limit. */
async function readAtMost(path: string, limit: number): Promise<Buffer | undefined> {
  const stats = path === '-' ? undefined : statSync(path);
  if (stats?.isFile()) return stats.size > limit ? undefined : readFileSync(path);

  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    size += (chunk as Buffer).length;
    if (size > limit) return undefined;
    chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks);
}
