import { Command, CommanderError } from 'commander';
import { maskTokens } from '../core/tokens';
import { addCheck } from './commands/check';
import { addCluster } from './commands/cluster';
import { addExport } from './commands/export';
import { addManifest } from './commands/manifest';
import { addMigrate } from './commands/migrate';
import { examples } from './commands/options';
import { addRepair } from './commands/repair';
import { addServe } from './commands/serve';
import { EXIT, InputError, isSystemError } from './errors';
import { PACKAGE } from './package';
import { printable } from './terminal';

/** Runs one command and sets the exit code. */
export async function run(args: string[]): Promise<void> {
  const program = new Command(PACKAGE.name)
    .description(PACKAGE.description)
    .version(PACKAGE.version)
    .addHelpText('after', examples('serve --port 8080', 'check --help'))
    .configureOutput({ outputError: (text, write) => write(maskTokens(text)) })
    .exitOverride();
  const commands = [addServe, addExport, addManifest, addCheck, addRepair, addCluster, addMigrate];
  for (const add of commands) add(program);

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    // Commander has printed its own message, and also throws after --help.
    if (!(error instanceof CommanderError)) console.error('error:', maskTokens(describe(error)));
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.unusable;
  }
}

/** Only a fault of the program itself gets a stack trace. */
function describe(error: unknown): string {
  const isExpected = error instanceof InputError || isSystemError(error);
  return isExpected ? printable(error.message) : String((error as Error).stack);
}
