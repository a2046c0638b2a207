export type Theme = 'ui-light' | 'ui-dark';

export function applyTheme(theme: Theme): void {
  document.body.className = `embedded theme-${theme}`;
}

export function switchTheme(): void {
  applyTheme(document.body.classList.contains('theme-ui-dark') ? 'ui-light' : 'ui-dark');
}
