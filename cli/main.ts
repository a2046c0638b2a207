#!/usr/bin/env node
import { watchOutput } from './output/streams';
import { run } from './program';

watchOutput();
void run(process.argv.slice(2));
