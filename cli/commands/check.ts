import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Driver } from '../../core/facts';
import { CODES, type Code } from '../../core/planning';
import { FleetAudit } from '../audit/fleet-audit';
import { JSON_REPORT } from '../audit/json-report';
import { closingNotes } from '../audit/notes';
import type { Format, Gaps } from '../audit/report';
import { runOnFleet } from '../audit/run';
import { TEXT_REPORT } from '../audit/text-report';
import { readFleet } from '../input/fleet';
import { only } from '../input/only';
import { printAll } from '../terminal';
import { anyDriverOption, examples, filesArgument, FLEET_HELP, onlyOption } from './options';

interface Options {
  driver?: Driver;
  json?: boolean;
  failOn: 'warning' | 'error';
  ignore?: Code[];
  only?: string[];
}

function addCode(code: string, earlier: Code[] = []): Code[] {
  if (Object.hasOwn(CODES, code)) return [...new Set([...earlier, code as Code])];
  throw new InvalidArgumentError('No problem has this code. A report shows each code in square brackets.');
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('tell which stored templates, machine configs, clusters and node drivers would fail')
    .addArgument(filesArgument())
    .addOption(anyDriverOption())
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that makes it exit with 1')
        .choices(['warning', 'error'])
        .default('error'),
    )
    .option('--ignore <code>', 'leave out the problems of this code (repeatable)', addCode)
    .addOption(onlyOption())
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      FLEET_HELP + examples('check templates.yaml --driver 3.13.0', 'check clusters/ --fail-on warning'),
    )
    .action(checkFiles);
}

function* reportOf(audit: FleetAudit, format: Format, gaps: Gaps): Iterable<string> {
  yield format.start;
  for (const [index, stored] of audit.fleet.stored.entries()) {
    yield (index ? format.separator : '') + format.entry(audit.judge(stored), gaps);
  }
  yield* format.end(audit, gaps);
}

async function checkFiles(files: string[], options: Options): Promise<void> {
  const fleet = only(await readFleet(files), options.only);
  return runOnFleet(
    fleet,
    async (catalogue, failedLists) => {
      const audit = new FleetAudit(fleet, catalogue, options.driver, options.ignore);
      await printAll(
        reportOf(audit, options.json ? JSON_REPORT : TEXT_REPORT, { failedLists, unknown: fleet.unknown }),
      );
      const hasErrors = options.failOn === 'warning' ? audit.hasProblems : audit.hasErrors;
      return { hasErrors, notes: closingNotes(audit) };
    },
    ['pricing'],
  );
}
