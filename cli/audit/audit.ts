import { CONFIG_RULES } from '../../core/checks';
import type { Rules } from '../../core/checks/subject';
import { whyNoInlineUserData, type NodeDriver } from '../../core/cluster/installation';
import type { Driver } from '../../core/driver/schema';
import type { Setting } from '../../core/edit/member';
import { evaluate, type MemberResult, type Verdict } from '../../core/evaluation/evaluate';
import type { Input } from '../../core/evaluation/input';
import { keyOf } from '../../core/hetzner/account';
import type { Catalogue } from '../../core/hetzner/catalogue';
import type { Stored } from '../input/stored';

/** What a config or a cluster is judged against. */
export interface Target {
  driver: Driver;
  catalogue: Catalogue;
  now: number;
  nodeDriver?: NodeDriver;
}

/** Everything is looked up in the one project of HCLOUD_TOKEN, whatever account it is stored with. */
export const ACCOUNT = { credentialId: 'HCLOUD_TOKEN' };

/** Of the facts about a pool, this one needs no cluster. */
const RULES_WITH_NODE_DRIVER: Rules = {
  ...CONFIG_RULES,
  poolFacts: (_subject, _stored, installation) => ({
    whyNoInlineUserData: whyNoInlineUserData(installation),
  }),
};

export function inputOf(
  { driver, catalogue, now, nodeDriver }: Target,
  { engine, members, cluster }: Pick<Input, 'engine' | 'members' | 'cluster'>,
): Input {
  const catalogues = new Map([[keyOf(ACCOUNT), { catalogue, loading: [], failures: {} }]]);
  return {
    engine,
    driver,
    now,
    catalogues,
    installation: { nodeDriver },
    members,
    cluster,
    edits: new Map(),
  };
}

/** Judges a template, or a machine config without its cluster. */
export function resultOf(stored: Stored, target: Target): MemberResult {
  const { id, config, engine, labels, credentialId, fromApi, dockerInstallUrl } = stored;
  const hasHiddenToken = credentialId !== '' || (fromApi && !('apiToken' in config));
  const pool = engine === 'rke2' && target.nodeDriver ? {} : undefined;
  const setting: Setting = { account: ACCOUNT, nodeLabels: labels, hasHiddenToken, dockerInstallUrl, pool };
  const members = [{ id, mode: 'view' as const, config, stored: setting, current: setting }];
  const rules = pool ? RULES_WITH_NODE_DRIVER : CONFIG_RULES;
  return evaluate(inputOf(target, { engine, members }), rules).members[0] as MemberResult;
}

export function problemsOf(stored: Stored, target: Target): Verdict[] {
  return resultOf(stored, target).findings;
}

export function isError({ severity }: { severity: string }): boolean {
  return severity === 'error';
}
