import { listsOf, oneProject, referenceOf, type Catalogue, type Driver, type Key } from '../../core/facts';
import {
  EMPTY_DRAFT,
  MACHINES_NOT_ASKED,
  plan,
  type Finding,
  type Installation,
  type World,
} from '../../core/planning';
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

/** Without those about the stand-in for an open value. */
export function findingsBeside(findings: Finding[], open: readonly Key[] = []): Finding[] {
  return findings.filter(({ field }) => !open.some((key) => key === field));
}

/** Of a template, or of a machine config without its cluster. */
export function problemsOf(stored: Stored, world: World): Finding[] {
  return findingsBeside(plan(stored, EMPTY_DRAFT, knownFor([stored], world)).findings, stored.unknown);
}

export function isError({ severity }: { severity: string }): boolean {
  return severity === 'error';
}
