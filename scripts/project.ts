import path from 'node:path';

export { version as VERSION } from '../package.json';

export const ROOT = path.resolve(__dirname, '..');
export const DIST = path.join(ROOT, 'dist');
export const BUILD = path.join(ROOT, 'build');
export const DASHBOARD = path.join(ROOT, 'dashboard');
export const DASHBOARD_CACHE = path.join(ROOT, '.cache/dashboard');
