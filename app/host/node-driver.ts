import type Component from '@ember/component';
import { computed, get, set } from '@ember/object';
import { alias } from '@ember/object/computed';
import Mixin from '@ember/object/mixin';
import type NodeTemplate from '../models/nodetemplate';
import type Intl from '../services/intl';
import type Settings from '../services/settings';
import { captionOf } from './drivers';
import type { Label } from './labels';
import { focusFirstInput } from './later';
import { services } from './services';

interface Form extends Component {
  model: NodeTemplate;
  primaryResource: NodeTemplate;
  driverName: string;
  editing: boolean;
  showEngineUrl: boolean;
  errors: string[] | null;
  intl: Intl;
  settings: Settings;
  saved?: () => void;
  close?: () => void;
  bootstrap(): void;
  validate(): boolean;
  willSave(): boolean | Promise<boolean>;
  doSave(options?: object): Promise<NodeTemplate>;
  didSave(saved: NodeTemplate): unknown;
  doneSaving(saved: unknown): void;
  errorSaving(error: unknown): void;
}

type Failure = string | { message?: string; detail?: string };

function describe(failure: Failure): string {
  if (typeof failure === 'string') return failure;
  return [failure.message, failure.detail && `(${failure.detail})`].filter(Boolean).join(' ');
}

async function store(form: Form): Promise<boolean> {
  try {
    form.doneSaving(await form.didSave(await form.doSave()));
    return true;
  } catch (error) {
    if (!form.isDestroying) {
      form.send('error', error);
      form.errorSaving(error);
    }
    return false;
  }
}

/** The life cycle that Rancher gives to every driver's form. */
export default Mixin.create({
  ...services('globalStore', 'intl', 'router', 'settings'),

  tagName: 'form',
  editing: true,
  showEngineUrl: true,
  errors: null,
  originalModel: null,
  primaryResource: alias('model'),
  labelResource: alias('model'),

  driverOptionsTitle: computed('driverName', function (this: Form): string {
    return this.intl.t('nodeDriver.driverOptions', { driver: captionOf(this.driverName, this.intl) });
  }),

  templateOptionsTitle: computed(function (this: Form): string {
    return this.intl.t('nodeDriver.templateOptions', { appName: this.settings.appName });
  }),

  init(this: Form): void {
    this._super();
    if (!this.editing) {
      this.model.setProperties({
        engineInstallURL: this.showEngineUrl ? (this.settings['engine-install-url'] ?? '') : null,
        engineRegistryMirror: [],
      });
      this.bootstrap();
    }
    set(this.model, 'namespaceId', 'fixme');
  },

  didInsertElement(this: Form): void {
    this._super();
    focusFirstInput(this);
  },

  submit(this: Form, event: Event): void {
    event.preventDefault();
    this.send('save');
  },

  bootstrap(): void {},

  validate(this: Form): boolean {
    const errors = this.primaryResource.validationErrors();
    set(this, 'errors', errors.length > 0 ? errors : null);
    return errors.length === 0;
  },

  willSave(this: Form): boolean {
    this.model.clearConfigsExcept(`${this.driverName}Config`);
    set(this, 'errors', null);
    return this.validate();
  },

  doSave(this: Form, options?: object): Promise<NodeTemplate> {
    return this.primaryResource.save(options);
  },

  didSave: (saved: NodeTemplate): NodeTemplate => saved,

  doneSaving(this: Form): void {
    this.saved?.();
    this.close?.();
  },

  errorSaving(): void {},

  actions: {
    // As in Rancher, nothing catches an exception from willSave(), so the button stays busy for good.
    save(this: Form, done?: (saved: boolean) => void): void {
      void Promise.resolve(this.willSave())
        .then((valid) => valid && store(this))
        .then(done);
    },

    cancel(this: Form): void {
      this.close?.();
    },

    error(this: Form, failure?: Failure): void {
      set(this, 'errors', failure ? [describe(failure)] : null);
    },

    errorHandler(this: Form, errors: string | string[], replace = false): void {
      const earlier = replace ? [] : (get(this, 'errors') ?? []);
      set(this, 'errors', earlier.concat(errors));
    },

    setLabels(this: Form, labels: Label[]): void {
      set(this.model, 'labels', Object.fromEntries(labels.map(({ key, value }) => [key, value])));
    },
  },
});
