import type { Command } from 'commander';
import type { Release } from '../../core/driver/releases';
import { driverOfRelease } from '../../core/driver/schema';
import { isError } from '../audit/audit';
import { titleOf } from '../audit/report';
import { runOnFleet } from '../audit/run';
import { readFleet } from '../input/fleet';
import { migrate } from '../migrate/migrate';
import { NameGiver } from '../migrate/names';
import { counted, printable } from '../terminal';
import { driverOption, examples, filesArgument, FLEET_HELP } from './options';

export function addMigrate(program: Command): void {
  program
    .command('migrate')
    .description('turn RKE1 node templates into RKE2 machine configs')
    .addArgument(filesArgument())
    .addOption(driverOption('driver release that the pools will use'))
    .addHelpText('after', FLEET_HELP + examples('migrate templates.yaml > machine-configs.yaml'))
    .action(migrateFiles);
}

async function migrateFiles(files: string[], options: { driver: Release }): Promise<void> {
  const fleet = await readFleet(files, { configsOnly: true });
  return runOnFleet(fleet, (world) => {
    const target = { ...world, driver: driverOfRelease(options.driver) };
    const templates = fleet.stored.filter(({ engine }) => engine === 'rke1');
    const existing = fleet.stored.filter(({ engine }) => engine === 'rke2');
    const names = new NameGiver(existing.map(({ name }) => name));

    let failing = 0;
    for (const template of templates) {
      const name = names.give(template.name);
      const { yaml, notes } = migrate(template, name, target);
      const lines = notes.map(({ severity, text }) => `  ${severity}: ${printable(text)}`);
      process.stdout.write(`---\n${yaml}`);
      console.error([`${titleOf(template)} -> ${name}`, ...lines].join('\n'));
      if (notes.some(isError)) failing++;
    }

    const notes = [
      ...(existing.length ? [`Skipped ${counted(existing.length, 'existing machine config')}.`] : []),
      `Converted ${counted(templates.length, 'template')} for driver ${options.driver}: ${failing} with errors to put right.`,
    ];
    return { hasErrors: failing > 0, notes };
  });
}
