import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type LaunchOptions } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** CHROME_BIN, else a Chromium on PATH. Undefined leaves the choice to Playwright's own download. */
export function findChromium(preferred: string[] = []): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = [...preferred, ...NAMES].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROME_BIN || candidates.find((path) => existsSync(path));
}

export const LAUNCH_OPTIONS: LaunchOptions = {
  executablePath: findChromium(),
  args: [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--no-first-run',
    // Also stops what no route sees: sockets, prefetches and the browser's own calls.
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  ],
};

export function launchChromium(extraArguments: string[] = []): Promise<Browser> {
  return chromium.launch({ ...LAUNCH_OPTIONS, args: [...(LAUNCH_OPTIONS.args ?? []), ...extraArguments] });
}
