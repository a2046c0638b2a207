import { OutputError } from './errors';

const BATCH_LENGTH = 2 ** 16;
const COLOURS = { error: 31, warning: 33, ok: 32 };

/** Stored text must not start a line of its own or steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Colours a word of the standard output. */
export function coloured(word: keyof typeof COLOURS): string {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const isWanted = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY);
  return isWanted ? `\x1b[${COLOURS[word]}m${word}\x1b[39m` : word;
}

/** Writes to standard output and waits, so that nothing is called done that a full disk has refused. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      // A reader such as `head` may close the pipe before the output ends.
      if (!error || error.code === 'EPIPE') resolve();
      else reject(new OutputError(error));
    });
  });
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
