import type { Finding } from '../model/finding';

function identityOf({ code, field, about = [] }: Finding): string {
  return JSON.stringify([code, field, about]);
}

/** Keeps the first of the findings that say the same about the same thing. */
export function distinct(findings: Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter((finding) => {
    const identity = finding.severity + identityOf(finding);
    return !seen.has(identity) && seen.add(identity);
  });
}

export function withHidden(findings: readonly Finding[]): Finding[] {
  return findings.flatMap((finding) => [finding, ...withHidden(finding.hides ?? [])]);
}

function isNoMilder(old: Finding, finding: Finding): boolean {
  if (old.severity !== finding.severity) return old.severity === 'error';
  return (old.extent ?? 0) >= (finding.extent ?? 0);
}

/**
 * A finding is new unless an earlier one has the same code and field, is about the same thing, and is no milder.
 *
 *   earlier                          now
 *   key-malformed about "ops"        about "deploy"    new, though the sentence is the same
 *   firewall-limit with 7            with 6            old, though the sentence differs
 *   firewall-limit with 7            with 8            new
 */
export function isNew(finding: Finding, earlier: readonly Finding[]): boolean {
  const identity = identityOf(finding);
  return !earlier.some((old) => identityOf(old) === identity && isNoMilder(old, finding));
}

export function isNewError(finding: Finding, earlier: readonly Finding[]): boolean {
  return finding.severity === 'error' && isNew(finding, earlier);
}
