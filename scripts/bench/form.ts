import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser } from '@playwright/test';
import { LARGE_PROJECT, makeProject, TOKEN, type Project } from '../../sandbox/hetzner';
import { launchChromium } from '../../tests/browser/support/chromium';
import { withTemplate } from '../../tests/browser/support/stored-templates';
import { IS_REAL_UI, openTab, type Tab } from '../../tests/browser/support/tab';
import { BUILD } from '../project';
import { timeConnect, timeEdit, timeRoundTrip } from './form-probes';
import { liveDataBytes } from './heap';
import { median } from './median';

const DELAY_MS = 100;
const RUNS = 7;
const WARM_UP_CYCLES = 10;
const CYCLES = 50;
const BUDGET_MS = 210;

type Figures = Record<'floor' | 'connect' | 'edit' | 'requests', number>;

async function untilQuiet({ hetzner, page }: Tab): Promise<void> {
  for (let seen = -1; seen !== hetzner.requests.length; await page.waitForTimeout(4 * DELAY_MS)) {
    seen = hetzner.requests.length;
  }
}

async function openBenchTab(browser: Browser, project: Project): Promise<Tab> {
  const tab = await openTab(browser, { project, delay: DELAY_MS });
  // Interception would send each request through this process. The launch flags still keep it on loopback.
  await tab.page.context().unrouteAll();
  return tab;
}

async function timeDialog(tab: Tab): Promise<Figures> {
  await tab.add();
  await tab.form.part('apiToken').fill(TOKEN);
  await untilQuiet(tab);
  const before = tab.hetzner.requests.length;
  const connect = await tab.ui.evaluate(timeConnect);
  await untilQuiet(tab);
  const requests = tab.hetzner.requests.length - before;
  const edit = await tab.ui.evaluate(timeEdit);
  await tab.cancel();
  // Last, so that it warms nothing for a page's first dialog.
  return { connect, requests, edit, floor: await tab.ui.evaluate(timeRoundTrip, TOKEN) };
}

function medianOf(dialogs: Figures[], figure: keyof Figures): number {
  return Math.round(median(dialogs.map((dialog) => dialog[figure])));
}

function describeConnect(dialogs: Figures[]): string {
  const time = medianOf(dialogs, 'connect');
  return `${time} ms (${time <= BUDGET_MS ? 'within' : 'OVER'} the budget of ${BUDGET_MS})`;
}

async function benchProject(browser: Browser, name: string, project: Project): Promise<void> {
  const first: Figures[] = [];
  const later: Figures[] = [];
  for (let run = 0; run < RUNS; run++) {
    const tab = await openBenchTab(browser, project);
    first.push(await timeDialog(tab));
    while (run === RUNS - 1 && later.length < RUNS) later.push(await timeDialog(tab));
    await tab.close();
  }
  console.log(
    `form, ${name} project: round trip ${medianOf(later, 'floor')} ms, usable after ${describeConnect(later)}, ` +
      `a page's first dialog after ${describeConnect(first)}, edit ${medianOf(later, 'edit')} ms, ${medianOf(later, 'requests')} requests`,
  );
}

async function benchHeap(browser: Browser, name: string, open: (tab: Tab) => Promise<void>): Promise<void> {
  const tab = await openTab(browser, { ...withTemplate(), project: makeProject(LARGE_PROJECT) });
  async function heapAfter(cycles: number): Promise<string> {
    for (let cycle = 0; cycle < cycles; cycle++) {
      await open(tab);
      await tab.cancel();
    }
    await untilQuiet(tab);
    return `${((await liveDataBytes(tab.page)) / 1e6).toFixed(2)} MB`;
  }
  const [warm, after] = [await heapAfter(WARM_UP_CYCLES), await heapAfter(CYCLES)];
  console.log(
    `live heap, ${name}: ${warm} after ${WARM_UP_CYCLES} open-and-close cycles, ${after} after ${CYCLES} more`,
  );
  await tab.close();
}

/** Prints medians for the built Ember form, against a fake Hetzner that answers after a fixed delay. */
export async function benchForm(): Promise<void> {
  const size = gzipSync(readFileSync(path.join(BUILD, 'bundle/component.js'))).length;
  console.log(
    `form, in ${IS_REAL_UI ? "Rancher's UI" : 'the stand-in'}: component.js is ${size} bytes gzipped`,
  );
  const browser = await launchChromium();
  try {
    await benchProject(browser, 'usual', makeProject());
    await benchProject(browser, 'large', makeProject(LARGE_PROJECT));
    await benchHeap(browser, "the host's dialog alone", (tab) => tab.openPicker());
    await benchHeap(browser, 'with the form', async (tab) => {
      await tab.edit('workers');
      await tab.form.part('price').waitFor();
    });
  } finally {
    await browser.close();
  }
}
