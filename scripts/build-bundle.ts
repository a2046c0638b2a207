import path from 'node:path';
import { buildBundle } from './bundle';
import { runMain } from './processes';
import { BUILD } from './project';

runMain(() => buildBundle(path.join(BUILD, 'bundle')));
