/** One line of a template's report. Only an `error` needs work before the result can be used. */
export interface Note {
  severity: 'changed' | 'dropped' | 'warning' | 'error';
  text: string;
}

export function note(severity: Note['severity'], text: string): Note {
  return { severity, text };
}
