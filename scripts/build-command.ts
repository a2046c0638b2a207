import { buildCommand } from './command';
import { ROOT } from './project';

buildCommand(ROOT);
