import Component from '@ember/component';
import config from 'ui/config/environment';
import { switchTheme } from '../../host/theme';
import type NodeTemplate from '../../models/nodetemplate';
import type GlobalStore from '../../services/global-store';

interface Dialog {
  title: string;
  copy?: NodeTemplate;
}

export default class NodeTemplates extends Component.extend({ classNames: ['demo'] }) {
  declare globalStore: GlobalStore;
  declare templates: unknown;
  token = config.demoToken;
  switchTheme = switchTheme;
  dialog: Dialog | null = null;
  menuOwner: NodeTemplate | null = null;
  command = '';

  override init(): void {
    super.init();
    this.templates = this.globalStore.all('nodeTemplate');
  }

  toggleMenu(template: NodeTemplate): void {
    this.set('menuOwner', this.menuOwner === template ? null : template);
  }

  add(): void {
    this.showDialog({ title: 'Add Node Template' });
  }

  edit(template: NodeTemplate): void {
    this.showDialog({ title: `Edit node template: ${template.name}`, copy: template.clone() });
  }

  clone(template: NodeTemplate): void {
    this.showDialog({ title: `Clone node template from: ${template.name}`, copy: template.cloneForNew() });
  }

  showDialog(dialog: Dialog | null): void {
    this.set('menuOwner', null);
    this.set('dialog', dialog);
  }

  async showCommand({ id }: NodeTemplate): Promise<void> {
    const command = await (await fetch(`/sandbox/command/${id}`)).text();
    if (!this.isDestroying) this.set('command', command);
  }
}
