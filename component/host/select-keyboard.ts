import { Ember } from './ember';

const ACTIVE = 'searchable-option-active';

/**
 * Rancher's searchable select opens on a click only, throws on Enter in a grouped list, and keeps showing
 * search text after the focus has left. This drives it from the keyboard with the mouse events that it knows.
 */
export function addKeyboard(wrapper: HTMLElement, input: HTMLInputElement): void {
  const isOpen = (): boolean => wrapper.querySelector('.searchable-options') !== null;
  const options = (): HTMLElement[] => [...wrapper.querySelectorAll<HTMLElement>('.searchable-option')];
  const active = (): HTMLElement | null => wrapper.querySelector(`.${ACTIVE}`);
  // Inside a run loop the list is rendered before the key's own effect, so the first letter is kept.
  const mouse = (target: Element | undefined, ...types: string[]): void =>
    Ember.run.join(() =>
      types.forEach((type) => target?.dispatchEvent(new MouseEvent(type, { bubbles: true }))),
    );
  // To the select, a press on its wrapper is a click outside.
  const close = (): void => mouse(wrapper, 'mousedown', 'mouseup');

  function step(by: number): void {
    const [all, from] = [options(), active()];
    const to = all[from ? (all.indexOf(from) + by + all.length) % all.length : 0];
    from?.classList.remove(ACTIVE);
    to?.classList.add(ACTIVE);
    to?.scrollIntoView({ block: 'nearest' });
  }

  const whileOpen: Record<string, () => void> = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    Enter: () => mouse(active() ?? options()[0], 'mouseup'),
    Escape: close,
  };

  let closedByEscape = false;
  input.addEventListener('keydown', (event) => {
    const { key } = event;
    const command = whileOpen[key];
    const types =
      ['Backspace', 'Delete'].includes(key) || (key.length === 1 && !event.ctrlKey && !event.metaKey);
    closedByEscape = key === 'Escape' && isOpen();
    if (command && (isOpen() || key !== 'Escape')) {
      event.preventDefault();
      event.stopPropagation();
      if (isOpen()) command();
      else mouse(input, 'click');
    } else if (types && !isOpen()) {
      mouse(input, 'click');
    }
  });
  // The dialog would close on the same Escape.
  input.addEventListener('keyup', (event) => closedByEscape && event.stopPropagation());
  input.addEventListener('paste', () => isOpen() || mouse(input, 'click'));
  input.addEventListener('blur', () => isOpen() && close());
  wrapper.addEventListener('mousedown', (event) => {
    // The input would lose the focus, and so close the list before the choice is made.
    if ((event.target as Element).closest('.searchable-options')) event.preventDefault();
  });
}
