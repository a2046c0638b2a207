'use strict';

// Usage: node scripts/install.js [FOLDER]
// This runs before anything is installed, so it is plain JavaScript and needs no package.

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { existsSync, readFileSync } = require('node:fs');
const path = require('node:path');

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {};
}

/**
 * Goes by npm's own record, so a plain `npm ci` counts. npm writes it last, so an interrupted one does not.
 * @param {string} folder
 * @returns {boolean}
 */
function isInstalled(folder) {
  const installed = packagesIn(path.join(folder, 'node_modules/.package-lock.json'));
  return Object.entries(packagesIn(path.join(folder, 'package-lock.json'))).every(
    ([place, { version, optional }]) => !place || optional || installed[place]?.version === version,
  );
}

/**
 * Installs a folder's packages unless they match its lock file. Options for npm are in the folder's .npmrc.
 * @param {string} folder
 * @returns {Promise<void>}
 */
async function install(folder) {
  if (isInstalled(folder)) return;
  console.log(`Installing the packages of ${folder}. This can take a few minutes.`);
  // Unlike `npm ci`, this keeps the packages that are right already.
  const command = 'npm install --include=dev --no-save --no-audit --no-fund --loglevel=error';
  const [status] = await once(spawn(command, { cwd: folder, shell: true, stdio: 'inherit' }), 'close');
  if (status !== 0) throw new Error(`npm could not install the packages of ${folder}.`);
}

module.exports = { install };

if (require.main === module) {
  install(path.resolve(__dirname, '..', process.argv[2] ?? '.')).catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
