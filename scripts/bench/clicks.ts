import type { Frame, Locator } from '@playwright/test';

/** How long the fake Hetzner and the fake DigitalOcean take to answer. */
export const PROVIDER_DELAY_MS = 100;

/**
 * From a click until a frame has been painted in which `condition` holds. It is timed inside the page, so Playwright's
 * own round trips do not count. The code is text, because tsx rewrites the functions that it compiles.
 */
export async function timeClick(frame: Frame, target: Locator, condition: string): Promise<number> {
  await target.evaluate((element) => void Object.assign(window, { clicked: element }));
  return frame.evaluate<number>(`(async () => {
    const start = performance.now();
    window.clicked.click();
    do {
      if (performance.now() - start > 60000) throw new Error('The form did not become usable.');
      await new Promise(requestAnimationFrame);
    } while (!(${condition}));
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - start;
  })()`);
}
