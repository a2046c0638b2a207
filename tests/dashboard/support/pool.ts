import type { Locator, Page } from '@playwright/test';

/** The machine pool whose tab is in front, with its Advanced section. */
export class Pool {
  readonly root: Locator;
  readonly form: Locator;
  /** Every problem that is shown, beside a control or above them. */
  readonly problems: Locator;

  constructor(
    private readonly page: Page,
    private readonly allReplies: () => Promise<void>,
  ) {
    this.root = page.locator('section[id^=pool]:visible');
    this.form = this.root.getByTestId('hetzner-form');
    this.problems = this.root.locator('[data-problem]');
  }

  /** A control by its config key, or a part such as `flags` or `replacement`. */
  control(key: string): Locator {
    return this.root.getByTestId(`hetzner-${key}`);
  }

  /** The control with its label, help and problems. */
  field(key: string): Locator {
    return this.root.locator(`[data-field="${key}"]`);
  }

  problem(code: string): Locator {
    return this.root.locator(`[data-problem="${code}"]`);
  }

  /** Waits until a server can be picked. */
  async ready(): Promise<void> {
    await this.form.and(this.root.locator('[data-connection="ready"]')).waitFor();
  }

  async pick(key: string, option: string | RegExp): Promise<void> {
    await this.select(key).locator('.labeled-container label').click({ force: true });
    await this.page.getByRole('option', { name: option }).first().click();
  }

  /** By keyboard. */
  async open(key: string): Promise<void> {
    await this.select(key).press('Enter');
    await this.page.getByRole('listbox').waitFor();
  }

  /** By keyboard alone: opens the list, types, and takes the first match. */
  async search(key: string, text: string): Promise<void> {
    // A list that arrives after the typing takes the highlight off the match.
    await this.allReplies();
    await this.open(key);
    await this.page.keyboard.type(text);
    await this.page.getByRole('option', { name: text }).first().waitFor();
    await this.page.keyboard.press('Enter');
  }

  async unpick(key: string, label: string): Promise<void> {
    await this.control(key).locator('.vs__selected', { hasText: label }).locator('button').click();
  }

  undo(): Promise<void> {
    return this.control('replacement').getByRole('button', { name: 'Undo Changes' }).click();
  }

  toggle(key: string): Promise<void> {
    return this.control(key).locator('.checkbox-custom').click();
  }

  async addRow(key: string, text: string): Promise<void> {
    await this.control(key).getByRole('button', { name: 'Add' }).click();
    await this.control(key).locator('input').last().fill(text);
  }

  async typeCode(key: string, text: string): Promise<void> {
    await this.control(key).locator('.CodeMirror').click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
  }

  async showAdvanced(): Promise<void> {
    if (!(await this.control('advanced').isVisible())) await this.root.getByText('Show Advanced').click();
  }

  setName(name: string): Promise<void> {
    return this.hostInput('Pool Name').fill(name);
  }

  setQuantity(quantity: number): Promise<void> {
    return this.hostInput('Machine Count').fill(String(quantity));
  }

  /** In Rancher's own editor under Advanced. */
  async addKubernetesLabel(key: string, value: string): Promise<void> {
    await this.showAdvanced();
    const editor = this.root.locator('.key-value').first();
    await editor.getByText('Add Label').click();
    await editor.locator('.kv-item.key input').last().fill(key);
    await editor.locator('.kv-item.value textarea').last().fill(value);
  }

  private select(key: string): Locator {
    return this.field(key).locator('.labeled-select:not(:has(.icon-spinner))');
  }

  private hostInput(label: string): Locator {
    return this.root.locator('.labeled-input', { hasText: label }).locator('input');
  }
}
