#!/usr/bin/env node
import { EXIT, OutputError } from './errors';
import { run } from './program';

// This also covers a command that does not wait for what it prints.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  console.error('error:', new OutputError(error).message);
  process.exit(EXIT.unusable);
});

void run(process.argv.slice(2));
