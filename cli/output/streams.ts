import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { EXIT, OutputError } from '../errors';
import { masked } from '../secrets';

// Nothing else writes to standard output or standard error.

const BATCH_LENGTH = 2 ** 16;

let isAnyLost = false;
let isLossTold = false;

async function write(stream: NodeJS.WriteStream & { fd: number }, text: string): Promise<void> {
  const { fd } = stream;
  try {
    // For a file, Node's stream takes a short write for a whole one.
    if (!(stream instanceof Socket)) return writeFileSync(fd, text);
    await new Promise<void>((resolve, reject) => {
      stream.write(text, (error) => (error ? reject(error) : resolve()));
    });
  } catch (error) {
    isAnyLost = true;
    throw new OutputError(error as NodeJS.ErrnoException);
  }
}

/** Has the process end with a failure if any output was lost, whatever the command has found. */
export function watchOutput(): void {
  // Each write learns of its own failure.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  process.on('exit', () => {
    if (isAnyLost) process.exitCode = EXIT.unusable;
  });
}

/** Writes a result and waits, so that nothing is called done that a full disk has refused. */
export function print(text: string): Promise<void> {
  return write(process.stdout, text);
}

/** In few writes, without ever holding all of it. */
export async function printAll(texts: Iterable<string>): Promise<void> {
  let batch = '';
  for (const text of texts) {
    batch += text;
    if (batch.length < BATCH_LENGTH) continue;
    await print(batch);
    batch = '';
  }
  await print(batch);
}

/** Writes a message. If that fails, only the exit code is left to tell. */
export function say(message: string): void {
  write(process.stderr, `${masked(message)}\n`).catch(() => {});
}

/** Someone who has closed the pipe, as `head` does, needs no message about that. */
export function sayFailure(error: OutputError): void {
  if (error.code !== 'EPIPE' && !isLossTold) say(`error: ${error.message}`);
  isLossTold = true;
}
