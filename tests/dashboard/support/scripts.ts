import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';

export interface FetchedScript {
  name: string;
  gzipped: number;
}

/** The growing list of the extension's scripts that a page has asked for. */
export function watchScripts(page: Page, pluginFolder: string): FetchedScript[] {
  const scripts: FetchedScript[] = [];
  page.on('request', (request) => {
    if (!/\/v1\/uiplugins\/.*\.js$/.test(request.url())) return;
    const name = basename(request.url());
    if (scripts.some((script) => script.name === name)) return;
    scripts.push({ name, gzipped: gzipSync(readFileSync(join(pluginFolder, name))).length });
  });
  return scripts;
}

export function totalSize(scripts: FetchedScript[]): number {
  return scripts.reduce((sum, { gzipped }) => sum + gzipped, 0);
}
