import type { Locator } from '@playwright/test';

/** Rancher's own Labels section (`form-user-labels`). Selectors use no wording, so any locale works. */
export class HostLabels {
  readonly section: Locator;

  constructor(modal: Locator) {
    this.section = modal.locator('.accordion-wrapper').first();
  }

  /** The rows on show, in order. */
  async entries(): Promise<[key: string, value: string][]> {
    await this.open();
    return this.rows().evaluateAll((rows) =>
      rows.map((row): [string, string] => {
        const [key, value] = row.querySelectorAll('input');
        return [key?.value ?? '', value?.value ?? ''];
      }),
    );
  }

  async add(key: string, value: string): Promise<void> {
    const count = (await this.entries()).length;
    await this.section.locator('button:has(.icon-plus)').click();
    await this.fill(this.rows().nth(count), key, value);
  }

  async change(key: string, value: string, newKey = key): Promise<void> {
    await this.fill(await this.rowOf(key), newKey, value);
  }

  async remove(key: string): Promise<void> {
    await (await this.rowOf(key)).locator('button').click();
  }

  async open(): Promise<void> {
    const content = this.section.locator('.accordion-content');
    await content.waitFor({ state: 'attached' });
    if (!(await content.isVisible())) await this.section.locator('.accordion-header').click();
    await content.locator('button:has(.icon-plus)').waitFor();
  }

  private rows(): Locator {
    return this.section.locator('tr:has(input.key)');
  }

  private async rowOf(key: string): Promise<Locator> {
    const keys = (await this.entries()).map(([shown]) => shown);
    if (!keys.includes(key)) throw new Error(`No label "${key}" among: ${keys.join(', ')}`);
    return this.rows().nth(keys.indexOf(key));
  }

  private async fill(row: Locator, key: string, value: string): Promise<void> {
    await row.locator('input.key').fill(key);
    await row.locator('input:not(.key)').fill(value);
  }
}
