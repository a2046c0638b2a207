'use strict';

const path = require('node:path');
const { register } = require('tsx/cjs/api');

/** Loads a TypeScript module by its path from the root, for ember-cli's configuration files. */
module.exports = function requireTypeScript(file) {
  const unregister = register();
  try {
    return require(path.join(__dirname, '..', file));
  } finally {
    unregister();
  }
};
