import { runMain } from './processes';
import { installBrowser } from './setup/browser';
import { installPrograms, TEST_PROGRAMS } from './setup/programs';

// Usage: setup.ts browser | programs
runMain(() => (process.argv[2] === 'browser' ? installBrowser() : installPrograms(TEST_PROGRAMS)));
