import type { Command } from 'commander';
import { Basis, wantsFor } from '../audit/basis';
import { FleetAudit } from '../audit/fleet-audit';
import { jsonReport } from '../audit/json-report';
import { closingNotes } from '../audit/notes';
import type { Format } from '../audit/report';
import { runOnFleet } from '../audit/run';
import { TEXT_REPORT } from '../audit/text-report';
import { readFleet } from '../input/fleet';
import { only } from '../input/only';
import { printAll } from '../output/streams';
import { disclosureFor } from '../secrets';
import { withReportOptions, type ReportOptions } from './judging';
import { examples, filesArgument, FLEET_HELP } from './options';

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('tell which stored templates, machine configs, clusters and node drivers would fail')
    .addArgument(filesArgument());
  withReportOptions(command)
    .addHelpText(
      'after',
      FLEET_HELP +
        examples('check templates.yaml --driver 3.13.0', 'check clusters/ --fail-on warning,unchecked'),
    )
    .action(checkFiles);
}

function* reportOf(audit: FleetAudit, format: Format): Iterable<string> {
  yield format.start;
  for (const [index, stored] of audit.fleet.stored.entries()) {
    yield (index ? format.separator : '') + format.entry(audit.judge(stored), audit);
  }
  yield* format.end(audit);
}

async function checkFiles(files: string[], options: ReportOptions): Promise<void> {
  const fleet = only(await readFleet(files), options.only);
  return runOnFleet(
    fleet,
    async (live) => {
      const audit = new FleetAudit(fleet, new Basis(fleet.nodeDrivers, live, options));
      await printAll(reportOf(audit, options.json ? jsonReport(disclosureFor(options)) : TEXT_REPORT));
      return { hasErrors: audit.tally.fails(options.failOn), notes: closingNotes(audit, options.failOn) };
    },
    wantsFor(fleet),
  );
}
