#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { EXIT, OutputError } from './errors';
import { run } from './program';

// A run is too short to repay V8 for compiling each rule anew into all its callers.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
setFlagsFromString('--no-turbo-inline-array-builtins');

// This also covers a command that does not wait for what it prints.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  console.error('error:', new OutputError(error).message);
  process.exit(EXIT.unusable);
});

void run(process.argv.slice(2));
