import { findChromium } from '../../tests/browser/support/chromium';
import { succeeds } from '../processes';
import { installPrograms } from './programs';

/** Takes the machine's own Chromium, else Debian's, else Playwright's, whose host is no package registry. */
export async function installBrowser(): Promise<void> {
  if (!findChromium()) await installPrograms(['chromium', 'chromium-headless-shell']);
  if (findChromium()) return;
  if (!succeeds('playwright install chromium')) {
    console.error('The browser tests will fail without Chromium. Put one on PATH, or name it in CHROME_BIN.');
  }
}
