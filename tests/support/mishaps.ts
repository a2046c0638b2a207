import type { Page, Request, Route } from '@playwright/test';
import fc from 'fast-check';
import { SEED } from '../unit/support/properties';

// For the model tests of saving, which put a mishap at each request of a save in turn.

export const MISHAPS = ['failure', 'lost reply', "someone else's edit"] as const;
export type Mishap = (typeof MISHAPS)[number];

/** Draws from lists in an order that the seed and `salt` decide. */
export function chooser(salt: string) {
  const seed = [...salt].reduce((sum, letter) => sum + letter.charCodeAt(0), SEED);
  const draws = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 1000 });
  return <Item>(items: readonly Item[]): Item => items[draws.pop()! % items.length]!;
}

interface Plot {
  mishap: Mishap;
  /** The number of the request that it hits, from 1. */
  at: number;
  /** Of the reply that takes the place of Rancher's. Without one the connection breaks. */
  status?: number;
  edit(): void;
  /** Hears of each request just before it reaches Rancher. */
  onPass?(request: Request): void;
}

/** Stands between a page and those of its requests to Rancher that `paths` matches. */
export async function intercept(page: Page, paths: RegExp) {
  let plot: Plot | undefined;
  let count = 0;
  const fail = (route: Route, status?: number) =>
    status
      ? route.fulfill({ status, json: { type: 'error', status, message: 'The server failed.' } })
      : route.abort();

  await page.route(paths, async (route) => {
    const current = plot;
    const mishap = current && ++count === current.at ? current.mishap : undefined;
    if (mishap === 'failure') return fail(route, current?.status);
    if (mishap === "someone else's edit") current?.edit();
    current?.onPass?.(route.request());
    if (mishap !== 'lost reply') return route.fallback();
    await route.fetch();
    return fail(route, current?.status);
  });

  return {
    arm(next: Plot) {
      [plot, count] = [next, 0];
    },
    /** Returns whether the save had that many requests. */
    disarm() {
      const hasStruck = count >= (plot?.at ?? Infinity);
      plot = undefined;
      return hasStruck;
    },
  };
}
