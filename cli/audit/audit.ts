import { listsOf, oneProject, referenceOf, type Catalogue, type Driver } from '../../core/facts';
import {
  checkNodeDriver,
  EMPTY_DRAFT,
  MACHINES_NOT_ASKED,
  plan,
  withMeantKey,
  type Finding,
  type Installation,
  type Unchecked,
  type World,
} from '../../core/planning';
import type { StoredNodeDriver } from '../input/node-driver';
import type { Stored } from '../input/stored';

/** Everything is looked up in the one project of HCLOUD_TOKEN, whatever account it is stored with. */
export function worldOf(driver: Driver, catalogue: Catalogue, installation: Installation = {}): World {
  return {
    driver,
    installation,
    catalogues: oneProject(catalogue),
    machines: MACHINES_NOT_ASKED,
    now: Date.now(),
  };
}

/** The world without the lists that a Terraform plan's open values cannot be looked up in yet. */
export function knownFor(configs: readonly Stored[], world: World): World {
  const lists = configs.flatMap(({ unknown = [] }) => unknown.map((key) => referenceOf(key)?.list));
  if (!lists.length) return world;
  const all = Object.entries(listsOf(world.catalogues, undefined).catalogue);
  const known = all.filter(([name]) => !lists.some((list) => list === name));
  return { ...world, catalogues: oneProject(Object.fromEntries(known)) };
}

/** A config's findings as the command gives them: without those about the stand-in for an open value. */
export function reported(findings: Finding[], stored: Stored | undefined, { driver }: World): Finding[] {
  return findings
    .filter(({ field }) => !stored?.unknown?.some((key) => key === field))
    .map((finding) => withMeantKey(finding, driver));
}

/** A template, or a machine config without its cluster. */
export function judgeConfig(stored: Stored, world: World): { findings: Finding[]; unchecked: Unchecked[] } {
  const { findings, unchecked } = plan(stored, EMPTY_DRAFT, knownFor([stored], world));
  return { findings: [...(stored.fileFindings ?? []), ...reported(findings, stored, world)], unchecked };
}

export function judgeNodeDriver(stored: StoredNodeDriver): Finding[] {
  return [...stored.fileFindings, ...checkNodeDriver(stored)];
}

export function isError({ severity }: { severity: string }): boolean {
  return severity === 'error';
}
