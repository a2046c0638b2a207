import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findChromium } from '../../tests/browser/support/chromium';
import { succeeds } from '../processes';
import { installPrograms } from './programs';

/** Takes the machine's own Chromium, else Debian's, else Playwright's, whose host is no package registry. */
export async function installBrowser(): Promise<void> {
  if (!findChromium()) await installPrograms(['chromium', 'chromium-headless-shell']);
  if (findChromium()) return;
  if (existsSync(chromium.executablePath()) || succeeds('playwright install --no-shell chromium')) {
    process.env.CHROME_BIN = chromium.executablePath();
  } else {
    console.error('The browser tests will fail without Chromium. Put one on PATH, or name it in CHROME_BIN.');
  }
}
