import { Command, CommanderError } from 'commander';
import { addExport } from './commands/export';
import { addManifest } from './commands/manifest';
import { examples } from './commands/options';
import { addServe } from './commands/serve';
import { EXIT, InputError, isSystemError } from './errors';
import { PACKAGE } from './package';

/** Runs one command and sets the exit code. */
export async function run(args: string[]): Promise<void> {
  const program = new Command(PACKAGE.name)
    .description(PACKAGE.description)
    .version(PACKAGE.version)
    .addHelpText('after', examples('serve --port 8080', 'check --help'))
    .exitOverride();
  for (const add of [addServe, addExport, addManifest]) add(program);

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    const expected = error instanceof InputError || isSystemError(error);
    // Commander has printed its own message, and also throws after --help.
    if (!(error instanceof CommanderError)) console.error('error:', expected ? error.message : error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.unusable;
  }
}
