import path from 'node:path';

export { version as VERSION } from '../package.json';

export const ROOT = path.resolve(__dirname, '..');
export const DIST = path.join(ROOT, 'dist');
export const BUILD = path.join(ROOT, 'build');
