import type { Choice } from './view';

/** A label is a name, perhaps followed by details, as in "cx23: 2 vCPU" or "web (3 servers)". */
function isNamed({ value, label }: Choice, text: string): boolean {
  const lower = label.toLowerCase();
  return (
    value.toLowerCase() === text ||
    lower === text ||
    [': ', ' ('].some((mark) => lower.startsWith(text + mark))
  );
}

/** The choices that hold what was typed, the closest first, so that Enter after `cx23` does not take `ccx23`. */
export function searchChoices(choices: readonly Choice[], typed: string): Choice[] {
  const text = typed.trim().toLowerCase();
  const distanceOf = (choice: Choice): number => {
    if (isNamed(choice, text)) return 0;
    return choice.label.toLowerCase().startsWith(text) ? 1 : 2;
  };
  return choices
    .filter((choice) => isNamed(choice, text) || choice.label.toLowerCase().includes(text))
    .sort((a, b) => distanceOf(a) - distanceOf(b));
}

/** What was typed, as a name for the driver to create, unless a choice has that name. */
export function newChoice(choices: readonly Choice[], typed: string): Choice | undefined {
  const name = typed.trim();
  const isTaken = choices.some((choice) => isNamed(choice, name.toLowerCase()));
  return name && !isTaken ? { value: name, label: `${name} (new)` } : undefined;
}
