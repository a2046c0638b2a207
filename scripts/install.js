'use strict';

// Installs a folder's packages unless they already match its lock file. It runs first, so it needs none itself.
// Usage: node scripts/install.js [FOLDER [NPM OPTION...]]

const { spawnSync } = require('node:child_process');
const { existsSync, readFileSync } = require('node:fs');
const path = require('node:path');

const [relativeFolder = '.', ...npmOptions] = process.argv.slice(2);
const folder = path.resolve(__dirname, '..', relativeFolder);

function packagesIn(lockFile) {
  const file = path.join(folder, lockFile);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

// npm writes this record last, so an interrupted install counts as none.
const installed = packagesIn('node_modules/.package-lock.json');
const isComplete = Object.entries(packagesIn('package-lock.json')).every(
  ([place, { version, optional }]) => !place || optional || installed[place]?.version === version,
);

if (!isComplete) {
  console.log(`Installing the packages of ${folder}. This can take a few minutes.`);
  const command = [
    'npm install --include=dev --no-save --no-audit --no-fund --loglevel=error',
    ...npmOptions,
  ];
  process.exitCode = spawnSync(command.join(' '), { cwd: folder, shell: true, stdio: 'inherit' }).status ?? 1;
}
