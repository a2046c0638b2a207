import path from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from './project';

/** Bundles the command with core/, so that the installed package needs no compiler. */
export function buildCommand(packageFolder: string): void {
  buildSync({
    entryPoints: [path.join(ROOT, 'cli/main.ts')],
    outfile: path.join(packageFolder, 'lib', 'cli.js'),
    bundle: true,
    packages: 'external',
    platform: 'node',
    target: 'node20',
    supported: { 'dynamic-import': false },
  });
}
