import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { say } from '../output/streams';
import { printable } from '../output/text';

const LOCK = '.export.lock';

/** A running export keeps renewing its lock, so one that is this old is a killed export's. */
const STALE_MS = 5000;
const PAUSE_MS = 200;

async function acquire(folder: string, signal: AbortSignal): Promise<() => Promise<void>> {
  for (let tries = 0; ; tries++) {
    try {
      return await lock(folder, { lockfilePath: path.join(folder, LOCK), stale: STALE_MS });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    }
    if (!tries) say(`Waiting for another export to ${printable(folder)} to end.`);
    await pause(PAUSE_MS, undefined, { signal });
  }
}

/** Runs the work while no other export runs in this folder. */
export async function inTurn<Result>(
  folder: string,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  mkdirSync(folder, { recursive: true });
  const release = await acquire(folder, signal);
  try {
    return await work();
  } finally {
    await release();
  }
}
