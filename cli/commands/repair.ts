import type { Command } from 'commander';
import { counted, describeDriver, type Driver } from '../../core/facts';
import { FleetAudit } from '../audit/fleet-audit';
import { runOnFleet } from '../audit/run';
import { readFleet } from '../input/fleet';
import { only } from '../input/only';
import { patchesOf } from '../repair/patches';
import { paragraphOf, type Fate } from '../repair/script';
import { print } from '../terminal';
import { anyDriverOption, examples, filesArgument, onlyOption } from './options';

const HELP = `
It runs nothing. A patch fails if its object has changed since it was read, and
one that would replace a pool's nodes is commented out. With HCLOUD_TOKEN set,
it also reads that Hetzner project. Exits with 0, or with 2 if the input is
unusable or Hetzner cannot be read.
`;

export function addRepair(program: Command): void {
  program
    .command('repair')
    .description('print kubectl patches for the faults that need no decision')
    .addArgument(filesArgument())
    .addOption(anyDriverOption())
    .addOption(onlyOption())
    .addHelpText('after', HELP + examples('repair clusters.yaml drivers.yaml > repairs.sh'))
    .action(repairFiles);
}

function* notesOn({ ready, replacing, manual }: Record<Fate, number>, audit: FleetAudit): Iterable<string> {
  if (!audit.isDriverKnown) {
    yield `Nothing names the driver, so it is taken for ${describeDriver(audit.world.driver)} unless a config's keys tell. Name yours with --driver.`;
  }
  if (ready) yield `Printed a patch for ${counted(ready, 'object')}. Nothing was run.`;
  if (replacing)
    yield `Commented out the patch of ${counted(replacing, 'machine config')}: it would replace nodes.`;
  if (manual) yield `Left ${counted(manual, 'object')} to be changed by hand.`;
  if (!ready && !replacing && !manual) yield 'Found nothing that is safe to repair.';
  yield 'Run check for the faults that need a decision.';
}

async function repairFiles(files: string[], options: { driver?: Driver; only?: string[] }): Promise<void> {
  const fleet = await readFleet(files, { once: true });
  const picked = only(fleet, options.only);
  return runOnFleet(picked, async (catalogue) => {
    const audit = new FleetAudit(fleet, catalogue, options.driver);
    const counts = { ready: 0, replacing: 0, manual: 0 };
    let gap = '';
    for (const patch of patchesOf(audit, picked)) {
      if (!patch.edits.length && !patch.withheld.length) continue;
      const { fate, text } = paragraphOf(patch);
      counts[fate]++;
      await print(gap + text);
      gap = '\n';
    }
    return { hasErrors: false, notes: [...notesOn(counts, audit)] };
  });
}
