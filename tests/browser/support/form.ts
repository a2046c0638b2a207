import type { Locator } from '@playwright/test';
import { TOKEN } from '../../../sandbox';
import type { Tab } from './tab';

/** What a person does in the Hetzner part of the dialog. */
export class Form {
  constructor(private readonly tab: Tab) {}

  /** By the end of its test id: a config key, `connect`, `flags` and so on. */
  part(name: string): Locator {
    return this.tab.modal.getByTestId(`hetzner-${name}`);
  }

  /** The search box of a list, which also shows the choice. */
  picker(key: string): Locator {
    return this.part(key).locator('.input-search');
  }

  /** The problem as it shows beside its field. */
  problem(code: string): Locator {
    return this.tab.modal.locator(`.banner [data-code=${code}]`);
  }

  async submitToken(token = TOKEN): Promise<void> {
    await this.part('apiToken').fill(token);
    await this.part('connect').click();
  }

  /** Add Template, up to a named form with its lists. */
  async start(name = 'workers'): Promise<void> {
    await this.tab.add();
    await this.submitToken();
    await this.part('price').waitFor();
    await this.tab.setName(name);
  }

  async openSection(title: string): Promise<void> {
    const section = this.tab.modal.locator(`.accordion:has(> .accordion-header :text-is("${title}"))`);
    const content = section.locator('.accordion-content');
    await section.waitFor();
    // A section that starts open does so a few ticks after it renders.
    await this.tab.settled();
    if (!(await content.isVisible())) await section.locator('.accordion-header').click();
    await content.locator('.hetzner-field').first().waitFor();
  }

  /** Once its entries have arrived. */
  openList(key: string): Promise<void> {
    return this.part(key).locator('.input-search:not([placeholder="Loading…"])').click();
  }

  async options(key: string): Promise<string[]> {
    await this.openList(key);
    await this.part(key).locator('.searchable-options').waitFor();
    const labels = await this.part(key).locator('.searchable-option:visible').allInnerTexts();
    await this.picker(key).press('Escape');
    return labels.map((label) => label.trim());
  }

  async pick(key: string, text: string | RegExp): Promise<void> {
    await this.openList(key);
    await this.part(key).locator('.searchable-option', { hasText: text }).first().click();
    // Rancher's select moves the focus once more after a choice.
    await this.tab.settled();
  }

  /** Types into a list's search box, and presses Enter. */
  async search(key: string, text: string): Promise<void> {
    await this.openList(key);
    await this.picker(key).pressSequentially(text);
    await this.picker(key).press('Enter');
    await this.tab.settled();
  }

  /** Takes an entry out of a list. */
  async remove(key: string, text: string): Promise<void> {
    await this.part(key).locator('li', { hasText: text }).getByRole('button').click();
  }

  async addRow(key: string, text: string): Promise<void> {
    const inputs = this.part(key).locator('input');
    const count = await inputs.count();
    await this.part(key).locator('.hetzner-add').click();
    await inputs.nth(count).fill(text);
  }
}
