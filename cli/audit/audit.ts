import { CONFIG_RULES } from '../../core/checks';
import type { Driver } from '../../core/driver/schema';
import { evaluate, type MemberResult, type Verdict } from '../../core/evaluation/evaluate';
import { keyOf } from '../../core/hetzner/account';
import type { Catalogue } from '../../core/hetzner/catalogue';
import type { Stored } from '../input/stored';

/** What a whole run is judged against. */
export interface Target {
  driver: Driver;
  catalogue: Catalogue;
  now: number;
}

/** Everything is looked up in the one project of HCLOUD_TOKEN, whatever account it is stored with. */
const ACCOUNT = { credentialId: 'HCLOUD_TOKEN' };

export function resultOf(stored: Stored, { driver, catalogue, now }: Target): MemberResult {
  const { id, config, engine, labels, credentialId, fromApi } = stored;
  const hasHiddenToken = credentialId !== '' || (fromApi && !('apiToken' in config));
  const setting = { account: ACCOUNT, nodeLabels: labels, hasHiddenToken };
  const input = {
    engine,
    driver,
    now,
    catalogues: new Map([[keyOf(ACCOUNT), { catalogue, loading: [], failures: {} }]]),
    installation: {},
    members: [{ id, mode: 'view' as const, config, stored: setting, current: setting }],
    edits: new Map(),
  };
  return evaluate(input, CONFIG_RULES).members[0] as MemberResult;
}

export function problemsOf(stored: Stored, target: Target): Verdict[] {
  return resultOf(stored, target).findings;
}

export function isError({ severity }: { severity: string }): boolean {
  return severity === 'error';
}
