import { type Browser, chromium, type LaunchOptions } from '@playwright/test';
import { findProgram } from '../../../scripts/setup/tools-folder';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** CHROME_BIN, else a Chromium on PATH or in .cache/tools. Undefined leaves the choice to Playwright's own download. */
export function findChromium(preferred: string[] = []): string | undefined {
  return process.env.CHROME_BIN || [...preferred, ...NAMES].map(findProgram).find(Boolean);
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
