import type { Step } from './conversion';

const SEVERITIES = ['changed', 'dropped', 'warning', 'needed', 'error'] as const;

/** One line of a migration's report. */
export interface Note {
  severity: (typeof SEVERITIES)[number];
  text: string;
}

const LONGEST_QUOTE = 100;

export function note(severity: Note['severity'], text: string): Note {
  return { severity, text };
}

/** The result cannot be used as it is. */
export function needsWork({ severity }: Note): boolean {
  return severity === 'error' || severity === 'needed';
}

/** What needs work comes last, where it stays on the screen. */
export function bySeverity(a: Note, b: Note): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'absent';
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
}

export function noteOn(step: Step): Note {
  return step.kind === 'dropped'
    ? note('dropped', `${step.key}: ${step.reason}`)
    : note('changed', `${step.key}: ${quoted(step.from)} -> ${quoted(step.to)} [${step.code}]`);
}
