import { Ember } from './ember';

const ACTIVE = 'searchable-option-active';
const MEANT = 'hetzner-meant';

/** The labels that a search may mean, the closest first. The select's own order is by group. */
type Ranking = (search: string) => string[];

/**
 * Rancher's searchable select opens on a click only, throws on Enter in a grouped list, and keeps showing
 * search text after the focus has left. This drives it from the keyboard with the mouse events that it knows.
 */
export function addKeyboard(wrapper: HTMLElement, input: HTMLInputElement, rank: Ranking): void {
  const isOpen = (): boolean => wrapper.querySelector('.searchable-options') !== null;
  const options = (): HTMLElement[] => [
    ...wrapper.querySelectorAll<HTMLElement>('.searchable-option:not(.disabled)'),
  ];
  // The select also marks a row that merely slides under a resting pointer, and keeps the mark while one types.
  let isMarkedByUser = false;
  const marked = (): HTMLElement | null => (isMarkedByUser ? wrapper.querySelector(`.${ACTIVE}`) : null);
  // Inside a run loop the list is rendered before the key's own effect, so the first letter is kept.
  const mouse = (target: Element | undefined, ...types: string[]): void =>
    Ember.run.join(() =>
      types.forEach((type) => target?.dispatchEvent(new MouseEvent(type, { bubbles: true }))),
    );
  // To the select, a press on its wrapper is a click outside.
  const close = (): void => mouse(wrapper, 'mousedown', 'mouseup');

  function meant(): HTMLElement | undefined {
    const rows = options();
    const texts = rows.map((row) => row.textContent?.trim());
    const best = rank(input.value).map((label) => texts.indexOf(label.trim()));
    // The select also finds rows by their group, and by several words.
    return rows[best.find((position) => position >= 0) ?? (input.value.trim() ? 0 : -1)];
  }

  function highlight(style: string, row?: HTMLElement): void {
    for (const option of options()) option.classList.toggle(style, option === row);
    row?.scrollIntoView({ block: 'nearest' });
  }

  function mark(row?: HTMLElement): void {
    highlight(MEANT);
    highlight(ACTIVE, row);
    isMarkedByUser = row !== undefined;
  }

  function step(by: number): void {
    const [all, from] = [options(), marked()];
    mark(from ? all[(all.indexOf(from) + by + all.length) % all.length] : (meant() ?? all[0]));
  }

  function choose(): void {
    const row = marked() ?? meant();
    if (row) mouse(row, 'mouseup');
    else if (!input.value) close();
  }

  const whileOpen: Record<string, () => void> = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    Enter: choose,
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
  for (const type of ['input', 'click']) input.addEventListener(type, () => mark());
  input.addEventListener('input', () => Ember.run.later(() => marked() ?? highlight(MEANT, meant()), 0));
  wrapper.addEventListener('mousemove', ({ movementX, movementY }) => {
    if (movementX || movementY) isMarkedByUser = true;
  });
  input.addEventListener('paste', () => isOpen() || mouse(input, 'click'));
  input.addEventListener('blur', () => isOpen() && close());
  wrapper.addEventListener('mousedown', (event) => {
    // The input would lose the focus, and so close the list before the choice is made.
    if ((event.target as Element).closest('.searchable-options')) event.preventDefault();
  });
}
