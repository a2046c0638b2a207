import { counted, describeDriver } from '../../core/facts';
import { ALIAS_REQUIREMENT } from '../../core/planning';
import { printable } from '../terminal';
import { isError } from './audit';
import type { FleetAudit } from './fleet-audit';

const MOST_NAMES = 5;

function someOf(names: readonly string[]): string {
  const rest = names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : '';
  return printable(names.slice(0, MOST_NAMES).join(', ') + rest);
}

function* onDrivers({ world, isDriverKnown, foreign }: FleetAudit): Iterable<string> {
  if (world.installation.nodeDriver && !isDriverKnown) {
    yield "The node driver's URL does not tell which driver it is. Name it with --driver.";
  }
  for (const [driver, names] of foreign) {
    yield `Taken for configs of driver ${driver}, by keys that upstream's lacks: ${someOf(names)}. If that is not your driver, name yours with --driver.`;
  }
}

function* onGaps({ clusters, counts, world }: FleetAudit): Iterable<string> {
  const absences = clusters.flatMap(({ cluster }) => cluster.pools.map(({ absence }) => absence));
  const notGiven = absences.filter((absence) => absence === 'config-not-given').length;
  if (notGiven) {
    yield `Left out: the machine configs of ${counted(notGiven, 'pool')}. Add the HetznerConfigs to the input.`;
  }
  if (counts.alone) {
    yield `Left out: the checks of the whole cluster, for ${counted(counts.alone, 'machine config')} that no Cluster in the input names. Add the provisioning Clusters.`;
  }
  if (clusters.length && !world.installation.nodeDriver) {
    yield 'Left out: the checks of the node driver. Add the NodeDriver to the input.';
  }
  if (counts.withUserData) {
    yield `Not checked: ${world.installation.nodeDriver ? "Rancher's version. " : ''}${ALIAS_REQUIREMENT}`;
  }
}

function* totalsOf({ fleet, drivers, clusters, counts, world, foreign }: FleetAudit): Iterable<string> {
  const groups = {
    'node driver': drivers.map(({ findings }) => findings),
    cluster: clusters.map(({ findings }) => findings),
  };
  for (const [noun, group] of Object.entries(groups).filter(([, { length }]) => length)) {
    yield `Checked ${counted(group.length, noun)}: ${group.filter((all) => all.some(isError)).length} with errors.`;
  }
  if (!fleet.stored.length && (drivers.length || clusters.length)) return;
  const areAllForeign = foreign.size > 0 && [...foreign.values()].flat().length === fleet.stored.length;
  const used = [...(areAllForeign ? [] : [describeDriver(world.driver)]), ...foreign.keys()];
  const configs = fleet.stored.filter(({ engine }) => engine === 'rke2').length;
  const templates = fleet.stored.length - configs;
  const checked = [
    ...(templates || !configs ? [counted(templates, 'template')] : []),
    ...(configs ? [counted(configs, 'machine config')] : []),
  ];
  yield `Checked ${checked.join(' and ')} against driver ${used.join(' or ')}: ${counts.failing} with errors.`;
}

/** What `check` says once every config is judged. */
export function closingNotes(audit: FleetAudit): string[] {
  const ignored = audit.ignored.length ? [`Ignored: ${audit.ignored.join(', ')}.`] : [];
  return [...onDrivers(audit), ...onGaps(audit), ...ignored, ...totalsOf(audit)];
}
