import type { Command } from 'commander';
import { ALIAS_REQUIREMENT } from '../../core/cluster/installation';
import type { Release } from '../../core/driver/releases';
import { isError, resultOf } from '../audit/audit';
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

function checkFiles(files: string[], options: { driver: Release; json?: boolean }): Promise<void> {
  return runOnFleet(files, options.driver, (fleet, target) => {
    const format = options.json ? JSON_REPORT : TEXT_REPORT;
    let failing = 0;
    let needsAlias = false;
    process.stdout.write(format.start);
    for (let start = 0; start < fleet.length; start += TEMPLATES_PER_WRITE) {
      const entries = fleet.slice(start, start + TEMPLATES_PER_WRITE).map((stored) => {
        const { findings, unchecked } = resultOf(stored, target);
        if (findings.some(isError)) failing++;
        if (unchecked.some(({ reason }) => reason === 'installation-unknown')) needsAlias = true;
        return format.entry(stored, findings);
      });
      process.stdout.write((start ? format.separator : '') + entries.join(format.separator));
    }
    process.stdout.write(format.end);

    const notes = [
      ...(needsAlias ? [`Not checked: ${ALIAS_REQUIREMENT}`] : []),
      `Checked ${counted(fleet.length, 'template')} against driver ${options.driver}: ${failing} with errors.`,
    ];
    return { hasErrors: failing > 0, notes };
  });
}
