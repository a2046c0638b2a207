import Component from '@ember/component';
import EmberObject, { observer, set } from '@ember/object';
import { alias } from '@ember/object/computed';
import { debounce } from '@ember/runloop';
import { labelsOf, pastedLabels, rowsOf, type Label, type LabelRow } from '../../host/labels';
import { soon } from '../../host/later';

const REPORT_DELAY_MS = 250;

const observable = (row: LabelRow): LabelRow => EmberObject.create(row);

/** Reads its labels once. Reports them 250 ms after each change, and 250 ms after it first renders. */
export default class FormUserLabels extends Component.extend({
  userLabelArray: alias('labelArray'),

  labelsChanged: observer('labelArray.@each.{key,value}', function (this: FormUserLabels): void {
    debounce(this, this.report, REPORT_DELAY_MS);
  }),
}) {
  declare initialLabels?: Record<string, string> | null;
  declare setLabels?: (labels: Label[]) => void;
  declare labelArray: LabelRow[];
  declare labelsChanged: () => void;

  override init(): void {
    super.init();
    this.setRows(rowsOf(this.initialLabels ?? {}).map(observable));
    this.labelsChanged();
  }

  report(): void {
    if (!this.isDestroying) this.setLabels?.(labelsOf(this.labelArray));
  }

  add(): void {
    this.append({ key: '', value: '' });
    soon(this, () => [...document.querySelectorAll<HTMLElement>('input.key')].at(-1)?.focus());
  }

  remove(row: LabelRow): void {
    this.setRows(this.labelArray.filter((other) => other !== row));
  }

  paste(event: ClipboardEvent): void {
    const labels = pastedLabels(event.clipboardData?.getData('text/plain') ?? '');
    if (labels.length === 0) return;
    event.preventDefault();
    for (const label of labels) {
      const row = this.labelArray.find(({ key }) => key === label.key);
      if (row) set(row, 'value', label.value);
      else this.append(label);
    }
    this.setRows(this.labelArray.filter(({ key, value }) => key || value));
  }

  private append(label: Label): void {
    this.setRows([...this.labelArray, observable({ ...label, type: 'user' })]);
  }

  private setRows(rows: LabelRow[]): void {
    this.set('labelArray', rows);
  }
}
