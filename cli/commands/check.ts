import type { Command } from 'commander';
import type { Driver } from '../../core/driver/schema';
import { FleetAudit } from '../audit/fleet-audit';
import { JSON_REPORT } from '../audit/json-report';
import { closingNotes } from '../audit/notes';
import { runOnFleet } from '../audit/run';
import { TEXT_REPORT } from '../audit/text-report';
import { readFleet } from '../input/fleet';
import { anyDriverOption, examples, filesArgument, FLEET_HELP } from './options';

const TEMPLATES_PER_WRITE = 100;

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('tell which stored templates, machine configs, clusters and node drivers would fail')
    .addArgument(filesArgument())
    .addOption(anyDriverOption())
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      FLEET_HELP +
        examples('check templates.yaml --driver 3.13.0', 'check cluster.yaml pools.yaml driver.yaml'),
    )
    .action(checkFiles);
}

async function checkFiles(files: string[], options: { driver?: Driver; json?: boolean }): Promise<void> {
  const fleet = await readFleet(files);
  return runOnFleet(fleet, (world) => {
    const audit = new FleetAudit(fleet, world, options.driver);
    const format = options.json ? JSON_REPORT : TEXT_REPORT;
    process.stdout.write(format.start);
    for (let start = 0; start < fleet.stored.length; start += TEMPLATES_PER_WRITE) {
      const batch = fleet.stored.slice(start, start + TEMPLATES_PER_WRITE);
      const entries = batch.map((stored) => format.entry(audit.judge(stored)));
      process.stdout.write((start ? format.separator : '') + entries.join(format.separator));
    }
    for (const text of format.end(audit)) process.stdout.write(text);
    return { hasErrors: audit.hasErrors, notes: closingNotes(audit) };
  });
}
