import type { Choice } from '../../core/form/view';

/** Text as a person tells it apart: a page drops stray spaces, and a search ignores case. */
export function plain(text: string): string {
  return text.trim().replace(/\s+/g, ' ').toLowerCase();
}

/** A label is a name, and then perhaps details after a colon or in brackets. */
export function isNamed({ label }: Choice, search: string): boolean {
  const [text, name] = [plain(label), plain(search)];
  return text === name || text.startsWith(`${name}: `) || text.startsWith(`${name} (`);
}

/**
 * The position of the choice that Enter takes, or -1. Rancher's select sorts its matches by group, so its first
 * row is often not the best:
 *
 *   "cx23"   shows ccx23, cx23          takes cx23, which has that name
 *   "cx"     shows ccx13, ccx23, cx23   takes cx23, the first to begin so
 *   ""       shows all                  takes the present value
 */
export function meantChoice(search: string, shown: (Choice | undefined)[], present?: string): number {
  const text = plain(search);
  const tests: ((choice: Choice) => boolean)[] = text
    ? [
        (choice) => isNamed(choice, text),
        ({ value }) => plain(value) === text,
        ({ label }) => plain(label).startsWith(text),
        () => true,
      ]
    : [({ value }) => value === present];
  const positions = tests.map((passes) => shown.findIndex((choice) => choice && passes(choice)));
  return positions.find((position) => position >= 0) ?? -1;
}
