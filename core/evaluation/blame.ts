import type { Finding } from '../checks/finding';

function identityOf({ code, severity, field, about = [] }: Finding): string {
  return JSON.stringify([code, severity, field, about]);
}

/** Keeps the first of the findings that say the same about the same thing. */
export function distinct(findings: Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter((finding) => {
    const identity = identityOf(finding);
    return !seen.has(identity) && seen.add(identity);
  });
}

export function withHidden(findings: readonly Finding[]): Finding[] {
  return findings.flatMap((finding) => [finding, ...withHidden(finding.hides ?? [])]);
}

/**
 * An error is new unless an earlier one has the same code and place, is about the same thing, and is no smaller.
 *
 *   earlier                          now
 *   key-malformed about "ops"        about "deploy"    new, though the sentence is the same
 *   firewall-limit with 7            with 6            old, though the sentence differs
 *   firewall-limit with 7            with 8            new
 */
export function isNewError(finding: Finding, earlier: readonly Finding[]): boolean {
  if (finding.severity !== 'error') return false;
  const identity = identityOf(finding);
  return !earlier.some((old) => identityOf(old) === identity && (old.extent ?? 0) >= (finding.extent ?? 0));
}
