import type { Account } from '../account';
import { defineComponent, Ember, type Component, type ComponentClass } from '../host/ember';
import type { Screen } from '../screen';
import template from './account.hbs';

interface AccountPart extends Component {
  account: Account;
  screen: Screen;
  credentialName: string;
  send(action: string): void;
}

// Rancher focuses the first input of the whole page just after the form appears.
const AFTER_HOST_FOCUS_MS = 20;

export function defineAccount(): ComponentClass {
  const members: ThisType<AccountPart> = {
    classNames: ['hetzner-account'],
    credentialName: '',

    didInsertElement(): void {
      this._super();
      const { element } = this;
      Ember.run.later(() => {
        const isElsewhere = !element.closest('form')?.contains(document.activeElement);
        if (isElsewhere && !this.screen.isOpen) element.querySelector('input')?.focus();
      }, AFTER_HOST_FOCUS_MS);
    },

    actions: {
      /** Enter would otherwise submit the form, which saves. */
      onEnter(this: AccountPart, action: string, event: KeyboardEvent): void {
        if (event.key !== 'Enter') return;
        event.preventDefault();
        this.send(action);
      },
      typeToken(this: AccountPart, token: string): void {
        this.account.typeToken(token);
      },
      connect(this: AccountPart): void {
        this.account.connect();
      },
      pickCredential(this: AccountPart, id: string): void {
        this.account.pickCredential(id);
      },
      storeCredential(this: AccountPart): void {
        void this.account.storeCredential(this.credentialName);
      },
    },
  };
  return defineComponent(template, members);
}
