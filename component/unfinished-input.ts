/** What has been typed into the form but is not part of the template yet. Each entry stops a save. */
export class UnfinishedInput {
  private readonly byField = new Map<object, string>();

  constructor(private readonly onChange: () => void) {}

  /** Each names its field and the way out. */
  get sentences(): string[] {
    return [...this.byField.values()];
  }

  /** No sentence says that the field is finished. */
  report(field: object, sentence: string | undefined): void {
    if (sentence) this.byField.set(field, sentence);
    else if (this.byField.delete(field)) this.onChange();
  }
}
