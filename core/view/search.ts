import type { Choice } from './form-view';

/** A label is a name, perhaps followed by details, as in "cx23: 2 vCPU", "Helsinki, FI" or "web (3 servers)". */
function hasName({ value, label }: Choice, name: string): boolean {
  return value === name || label === name || [': ', ', ', ' ('].some((mark) => label.startsWith(name + mark));
}

/** The choices whose name or id is what was typed. Case counts only where it tells them apart. */
export function namedChoices(choices: readonly Choice[], typed: string): Choice[] {
  const name = typed.trim();
  const named = choices.filter(({ value, label }) =>
    hasName({ value: value.toLowerCase(), label: label.toLowerCase() }, name.toLowerCase()),
  );
  const toTheLetter = named.filter((choice) => hasName(choice, name));
  return toTheLetter.length ? toTheLetter : named;
}

/** A value is searched if it is a name such as `debian-12`. A part of an id or of a public key means nothing. */
function searchedText({ value, label, group = '' }: Choice): string {
  return [label, /^[a-z][\w.-]*$/i.test(value) ? value : '', group].join(' ').toLowerCase();
}

function wordsOf(typed: string): string[] {
  return typed.trim().toLowerCase().split(/\s+/);
}

/** The choices that hold every typed word, the closest first, so that `cx23` comes before `ccx23`. */
export function searchChoices(choices: readonly Choice[], typed: string): Choice[] {
  const text = typed.trim().toLowerCase();
  const words = wordsOf(typed);
  const named = new Set(namedChoices(choices, typed));
  const distanceOf = (choice: Choice): number => {
    if (named.has(choice)) return 0;
    const label = choice.label.toLowerCase();
    if (label.startsWith(text)) return 1;
    return label.includes(text) ? 2 : 3;
  };
  return choices
    .filter((choice) => named.has(choice) || words.every((word) => searchedText(choice).includes(word)))
    .sort((a, b) => distanceOf(a) - distanceOf(b));
}

/** The only choice in which the typed words begin words. `cx23` does not stand for `ccx23`, nor `90` for an id. */
export function completedChoice(choices: readonly Choice[], typed: string): Choice | undefined {
  if (/^#?\d+$/.test(typed.trim())) return undefined;
  const words = wordsOf(typed);
  const begun = choices.filter((choice) => {
    const text = ` ${searchedText(choice)}`;
    return words.every((word) => [...' (-_'].some((mark) => text.includes(mark + word)));
  });
  return begun.length === 1 ? begun[0] : undefined;
}

/** What was typed, as a name for the driver to create, unless a choice has that name. */
export function newChoice(choices: readonly Choice[], typed: string): Choice | undefined {
  const name = typed.trim();
  return name && !namedChoices(choices, name).length ? { value: name, label: `${name} (new)` } : undefined;
}
