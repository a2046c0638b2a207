import Component from '@ember/component';
import { observer } from '@ember/object';
import type NodeTemplate from '../../models/nodetemplate';
import type { Taint } from '../../models/nodetemplate';

const EFFECTS = ['NoSchedule', 'NoExecute', 'PreferNoSchedule'] as const;

const copyOf = ({ key, value, effect }: Taint): Taint => ({ key, value, effect });

/** Leaves the model alone until a row changes. */
export default class FormNodeTaints extends Component.extend({
  taintsChanged: observer('taints.@each.{key,value,effect}', function (this: FormNodeTaints): void {
    this.model.set('nodeTaints', this.taints.filter(({ key }) => key).map(copyOf));
  }),
}) {
  declare model: NodeTemplate;
  declare taints: Taint[];
  effects = EFFECTS;

  override init(): void {
    super.init();
    this.taints = (this.model.nodeTaints ?? []).map(copyOf);
  }

  add(): void {
    this.setRows([...this.taints, { key: '', value: '', effect: EFFECTS[0] }]);
  }

  remove(taint: Taint): void {
    this.setRows(this.taints.filter((other) => other !== taint));
  }

  private setRows(rows: Taint[]): void {
    this.set('taints', rows);
  }
}
