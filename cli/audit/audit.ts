import { check } from '../../core/checks';
import type { Problem, Subject } from '../../core/checks/problem';
import type { Stored } from '../input/stored';

/** What a whole run is judged against. */
export type Target = Pick<Subject, 'driver' | 'catalogue' | 'now'>;

export function problemsOf(stored: Stored, { driver, catalogue, now }: Target): Problem[] {
  const { config, engine, labels, credentialId, fromApi } = stored;
  const hasHiddenToken = credentialId !== '' || (fromApi && !('apiToken' in config));
  return check({
    driver,
    catalogue,
    now,
    config,
    stored: config,
    engine,
    nodeLabels: labels,
    hasHiddenToken,
  });
}

export function isError({ severity }: { severity: string }): boolean {
  return severity === 'error';
}
