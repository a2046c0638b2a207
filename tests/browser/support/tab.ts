import { resolve } from 'node:path';
import type { Browser, Frame, Locator, Page } from '@playwright/test';
import { type Sandbox, type SandboxOptions, startSandbox } from '../../../sandbox';
import type { FakeHetzner } from '../../../sandbox/hetzner';
import { type FakeRancher, FRAME_NAME, type TemplateWrite } from '../../../sandbox/rancher';
import { Form } from './form';
import { HostLabels } from './host-labels';
import { keepOnLoopback } from './loopback';
import { watchReplies } from './replies';

const BUILD = resolve(__dirname, '../../../build');
const VIEWPORT = { width: 1280, height: 1000 };
const BOOT_TIMEOUT = 60_000;
const ADD_BUTTON = '.right-buttons button';
const TIMER_HORIZON_MS = 1000;

/** The list of timers is sorted, and begins with the time at which the first is due. */
interface EmberWindow {
  Ember: { run: { backburner: { _timers: number[] } } };
}

/** True when the tests run in Rancher's own UI instead of the stand-in. */
export const IS_REAL_UI = Boolean(process.env.RANCHER_UI);

export interface TabOptions extends Partial<SandboxOptions> {
  viewport?: { width: number; height: number };
}

/** A browser tab on the node templates page of its own sandbox. */
export class Tab {
  /** The frame that holds the Ember UI. */
  readonly ui: Frame;
  readonly modal: Locator;
  readonly form = new Form(this);
  readonly labels: HostLabels;
  readonly rancher: FakeRancher;
  readonly hetzner: FakeHetzner;
  /** Wait for it before an outage ends: a failure that arrives after Retry fails its list again. */
  readonly allReplies: () => Promise<void>;

  constructor(
    readonly page: Page,
    private readonly sandbox: Sandbox,
    /** Uncaught errors so far. */
    readonly pageErrors: string[],
    /** URLs that were aborted for not being on loopback. */
    readonly blocked: string[],
  ) {
    const ui = page.frame(FRAME_NAME);
    if (!ui) throw new Error(`${page.url()} has no frame with the UI`);
    this.ui = ui;
    this.modal = ui.locator('.modal-container');
    this.labels = new HostLabels(this.modal);
    this.rancher = sandbox.rancher;
    this.hetzner = sandbox.hetzner;
    this.allReplies = watchReplies(page);
  }

  get nameInput(): Locator {
    return this.modal.locator('input[id$="-form-name"]').last();
  }

  get saveButton(): Locator {
    return this.modal.locator('button[type=submit]').last();
  }

  /** Opens Add Template and stops at the choice of drivers. */
  async openPicker(): Promise<void> {
    await this.ui.locator(ADD_BUTTON).click();
    await this.modal.locator('.nav-box-item').first().waitFor();
  }

  async add(): Promise<void> {
    await this.openPicker();
    await this.modal.locator('.nav-box-item:has(.machine-driver.hetzner)').click();
    await this.modal.locator('form').waitFor();
  }

  edit(name: string): Promise<void> {
    return this.rowAction(name, '.icon-edit');
  }

  clone(name: string): Promise<void> {
    return this.rowAction(name, '.icon-copy');
  }

  async cancel(): Promise<void> {
    await this.modal.locator('form button.btn-large.bg-transparent').last().click();
    await this.modal.locator('form').waitFor({ state: 'hidden' });
  }

  /** Stands in for Save from the click until the save has failed or closed the dialog. */
  get spinner(): Locator {
    return this.modal.locator('button.btn-disabled .icon-spinner');
  }

  /** The write that Rancher stored, or null if the form or the server refused. */
  async save(): Promise<TemplateWrite | null> {
    const { writes } = this.rancher.templates;
    const before = writes.length;
    await this.saveButton.click();
    await this.spinner.waitFor({ state: 'hidden' });
    const write = writes[before];
    if (write) await this.modal.locator('form').waitFor({ state: 'hidden' });
    return write ?? null;
  }

  /**
   * Resolves once Ember has done all that was put off: a move of the focus, the label editor's report, Save's pause.
   * `hasScheduledTimers` would not do, since Rancher also keeps timers that run for minutes.
   */
  async settled(): Promise<void> {
    await this.ui.waitForFunction((horizon) => {
      const { Ember } = window as unknown as EmberWindow;
      const [nextDue = Infinity] = Ember.run.backburner._timers;
      return nextDue - Date.now() > horizon;
    }, TIMER_HORIZON_MS);
  }

  /** The texts in the red banners above Save. */
  errors(): Promise<string[]> {
    // The `i` tells it from a red `banner-message`, whose icon is a `span`.
    const banner = this.modal.locator('.banner.bg-error:not(.hide):has(> .banner-icon > i)');
    return banner.locator('p').allInnerTexts();
  }

  setName(name: string): Promise<void> {
    return this.nameInput.fill(name);
  }

  /** Opens one of Rancher's own sections, which has this English title. */
  async openHostSection(title: string): Promise<Locator> {
    const section = this.modal.locator(`.accordion:has(> .accordion-header :text-is("${title}"))`);
    const content = section.locator('.accordion-content');
    if (!(await content.isVisible())) await section.locator('.accordion-header').click();
    await content.waitFor();
    return content;
  }

  /** The template's row in the list. */
  row(name: string): Locator {
    return this.ui.locator('tr', {
      has: this.ui.getByRole('cell', { name, exact: true, includeHidden: true }),
    });
  }

  /** The whole dialog, however tall, or else the list. */
  async screenshot(path: string): Promise<void> {
    const viewport = this.page.viewportSize() ?? VIEWPORT;
    const heights = await this.modal.evaluateAll((modals) => modals.map((modal) => modal.scrollHeight));
    await this.page.setViewportSize({ ...viewport, height: Math.max(600, ...heights) + 120 });
    await this.ui.evaluate(() => document.fonts.ready);
    await this.page.screenshot({ path, animations: 'disabled' });
    await this.page.setViewportSize(viewport);
  }

  async close(): Promise<void> {
    await this.page.context().close();
    await this.sandbox.close();
  }

  private async rowAction(name: string, icon: string): Promise<void> {
    await this.row(name).locator('.more-actions').click();
    await this.ui.locator(`.ember-basic-dropdown-content a:has(${icon})`).click();
    await this.modal.locator('form').waitFor();
  }
}

/** Starts a sandbox and opens it: in the UI that RANCHER_UI names, or else in the stand-in. */
export async function openTab(browser: Browser, options: TabOptions = {}): Promise<Tab> {
  const sandbox = await startSandbox({
    ...options,
    uiFolder: options.uiFolder ?? (process.env.RANCHER_UI || resolve(BUILD, 'app')),
    bundleFolder: options.bundleFolder ?? resolve(BUILD, 'bundle'),
  });
  const context = await browser.newContext({ viewport: options.viewport ?? VIEWPORT });
  const pageErrors: string[] = [];

  try {
    const blocked = await keepOnLoopback(context, sandbox.hetzner);
    const page = await context.newPage();
    page.on('pageerror', (error) => pageErrors.push(error.stack || error.message));
    await page.goto(sandbox.url, { timeout: BOOT_TIMEOUT });

    const tab = new Tab(page, sandbox, pageErrors, blocked);
    await tab.ui.locator(ADD_BUTTON).waitFor({ timeout: BOOT_TIMEOUT });
    await tab.ui.locator('#loading-underlay').waitFor({ state: 'hidden' });
    return tab;
  } catch (cause) {
    await context.close();
    await sandbox.close();
    throw new Error(['The UI did not start.', ...pageErrors].join('\n'), { cause });
  }
}
