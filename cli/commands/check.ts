import type { Command } from 'commander';
import { ALIAS_REQUIREMENT } from '../../core/checks/user-data-source';
import { textOf } from '../../core/driver/config';
import { isError, problemsOf } from '../audit/audit';
import { JSON_REPORT, TEXT_REPORT } from '../audit/report';
import { runOnFleet } from '../audit/run';
import { counted } from '../terminal';
import { driverOption, examples, filesArgument, FLEET_HELP } from './options';

const TEMPLATES_PER_WRITE = 100;

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('tell which stored templates and machine configs would fail with a driver release')
    .addArgument(filesArgument())
    .addOption(driverOption('driver release to check against'))
    .option('--json', 'print the result as JSON')
    .addHelpText('after', FLEET_HELP + examples('check templates.yaml --driver 3.13.0'))
    .action(checkFiles);
}

function checkFiles(files: string[], options: { driver: string; json?: boolean }): Promise<void> {
  return runOnFleet(files, options.driver, (fleet, target) => {
    const format = options.json ? JSON_REPORT : TEXT_REPORT;
    let failing = 0;
    process.stdout.write(format.start);
    for (let start = 0; start < fleet.length; start += TEMPLATES_PER_WRITE) {
      const entries = fleet.slice(start, start + TEMPLATES_PER_WRITE).map((stored) => {
        const problems = problemsOf(stored, target);
        if (problems.some(isError)) failing++;
        return format.entry(stored, problems);
      });
      process.stdout.write((start ? format.separator : '') + entries.join(format.separator));
    }
    process.stdout.write(format.end);

    const needsAlias = fleet.some(({ engine, config }) => engine === 'rke2' && textOf(config, 'userData'));
    const notes = [
      ...(needsAlias ? [`Not checked: ${ALIAS_REQUIREMENT}`] : []),
      `Checked ${counted(fleet.length, 'template')} against driver ${options.driver}: ${failing} with errors.`,
    ];
    return { hasErrors: failing > 0, notes };
  });
}
