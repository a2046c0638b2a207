import type { Finding } from '../checks/finding';
import type { Key } from '../driver/fields';
import type { Catalogue } from '../hetzner/catalogue';
import { referenceOf } from '../hetzner/references';

// For a config in which stand-ins take the place of values that are not known yet.

/** Without the lists that those keys are looked up in, so that the rules which need them stay silent. */
export function catalogueWithout(catalogue: Catalogue, open: readonly Key[]): Catalogue {
  const lists = open.map((key) => referenceOf(key)?.list);
  return Object.fromEntries(
    Object.entries(catalogue).filter(([name]) => !lists.some((list) => list === name)),
  );
}

export function findingsBeside<Found extends Pick<Finding, 'field'>>(
  findings: Found[],
  open: readonly Key[] = [],
): Found[] {
  return findings.filter(({ field }) => !open.some((key) => key === field));
}
