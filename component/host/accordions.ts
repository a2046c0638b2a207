// Rancher's accordions react to clicks only, which would put most of the form out of a keyboard's reach.

const TOGGLE = '.accordion-header [role=button]';

export function makeAccordionsFocusable(form: HTMLElement): void {
  for (const toggle of form.querySelectorAll<HTMLElement>(`${TOGGLE}:not([tabindex])`)) {
    toggle.tabIndex = 0;
    toggle.setAttribute(
      'aria-label',
      toggle.closest('.accordion-header')?.querySelector('.title span')?.textContent ?? '',
    );
  }
}

export function toggleAccordionByKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (!target.matches(TOGGLE) || !['Enter', ' '].includes(event.key)) return;
  event.preventDefault();
  target.click();
}
