import { cleanNodeLabels } from '../core/form/input';
import { templatePayload } from '../core/form/template-payload';
import { labelsOf, type Label } from '../core/labels/grammar';
import template from './form.hbs';
import { makeAccordionsFocusable, toggleAccordionByKey } from './host/accordions';
import { defineComponent, Ember, type Component, type ComponentClass, type Mixin } from './host/ember';
import { REPORT_DELAY_MS } from './host/label-reports';
import { bodyWith, type GlobalStore, type NodeTemplate } from './host/rancher';
import { openForm, type OpenForm } from './open-form';
import { screenOf, type Screen } from './screen';

// Hetzner's replies come in bursts, and rendering each one would hold up the next.
const REPLY_BATCH_MS = 8;

interface Form extends Component {
  model: NodeTemplate;
  editing: boolean;
  errors: string[] | null;
  globalStore: GlobalStore;
  hidePicker?: () => void;
  form: OpenForm;
  screen?: Screen;
  refresh(): void;
}

export function defineForm(nodeDriver: Mixin, parts: Record<string, ComponentClass>): ComponentClass {
  const members: ThisType<Form> = {
    driverName: 'hetzner',
    classNames: ['hetzner-form'],
    version: BUNDLE_VERSION,

    init(...parameters: unknown[]): void {
      this._super(...parameters);
      const owner = Ember.getOwner(this);
      for (const [name, part] of Object.entries(parts)) {
        if (!owner.hasRegistration(`component:${name}`)) owner.register(`component:${name}`, part);
      }
      this.form = openForm(this.model, this.editing, this.globalStore);
      this.form.session.subscribe((cause) => {
        if (cause === 'form') Ember.run.once(this, 'refresh');
        else Ember.run.throttle(this, 'refresh', REPLY_BATCH_MS, false);
      });
      this.refresh();
    },

    didRender(): void {
      this._super();
      makeAccordionsFocusable(this.element);
    },

    willDestroyElement(): void {
      this._super();
      this.form.session.dispose();
      this.form.account.close();
    },

    keyDown: toggleAccordionByKey,

    refresh(): void {
      if (this.isDestroying) return;
      const { session, account } = this.form;
      const screen = screenOf(this.form, this.screen?.isOpen ?? false);
      // Switching tiles would throw away what has been entered.
      if (screen.isOpen && this.screen?.isOpen === false) this.hidePicker?.();
      this.set('screen', screen);
      Ember.set(this.model, 'hetznerConfig', JSON.parse(JSON.stringify(session.config)));
      if ((this.model.cloudCredentialId || '') !== account.credentialId) {
        Ember.set(this.model, 'cloudCredentialId', account.credentialId || null);
      }
    },

    async willSave(): Promise<boolean> {
      const inherited = this._super;
      // An exception would leave the button on "Saving..." for good.
      try {
        await new Promise<void>((resolve) => Ember.run.later(resolve, REPORT_DELAY_MS));
        if (this.isDestroying) return false;
        await this.form.account.verify();
        return !this.isDestroying && Boolean(await inherited.call(this));
      } catch (error) {
        this.set('errors', [`The form could not check the template, so nothing was saved: ${String(error)}`]);
        return false;
      }
    },

    validate(): boolean {
      this._super();
      const errors = [
        ...(this.errors ?? []),
        ...(this.model.name?.trim() ? [] : ['The template needs a name. Enter one.']),
        ...this.form.session.blockers,
      ];
      this.set('errors', errors);
      return errors.length === 0;
    },

    doSave(options?: object): unknown {
      const { session, mode, account } = this.form;
      const config = templatePayload(session, mode, { usesCredential: account.credentialId !== '' });
      return this._super({ ...options, data: bodyWith(this.model, config) });
    },

    actions: {
      touchLabels(this: Form): void {
        this.form.labelReports.touch();
      },

      setLabels(this: Form, rows: Label[]): void {
        const labels = this.form.labelReports.complete(rows);
        const nodeLabels = cleanNodeLabels(Object.fromEntries(labels.map(({ key, value }) => [key, value])));
        this._super(labelsOf(nodeLabels));
        this.form.session.update({ nodeLabels });
      },
    },
  };
  return defineComponent(template, members, nodeDriver);
}
