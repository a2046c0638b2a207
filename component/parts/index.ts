import { defineComponent, type ComponentClass } from '../host/ember';
import { defineAccount } from './account';
import { defineControl } from './control';
import { defineCookieChoice } from './cookie-choice';
import { definePicker } from './picker';
import { defineProblems } from './problems';
import review from './review.hbs';
import saveNotes from './save-notes.hbs';
import serverLabels from './server-labels.hbs';

/** The form's own components, by the names under which it registers them with the host. */
export function defineParts(): Record<string, ComponentClass> {
  return {
    'hetzner-account': defineAccount(),
    'hetzner-control': defineControl(),
    'hetzner-cookie-choice': defineCookieChoice(),
    'hetzner-picker': definePicker(),
    'hetzner-problems': defineProblems(),
    'hetzner-review': defineComponent(review, { classNames: ['hetzner-review'] }),
    'hetzner-save-notes': defineComponent(saveNotes, { classNames: ['hetzner-save-notes'] }),
    'hetzner-server-labels': defineComponent(serverLabels, {}),
  };
}
