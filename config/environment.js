'use strict';

const requireTypeScript = require('./require-typescript');

const { TOKEN } = requireTypeScript('sandbox/hetzner/index.ts');

module.exports = (environment) => ({
  // Rancher's prefix: the bundle defines its module under it.
  modulePrefix: 'ui',
  environment,
  rootURL: '/',
  EmberENV: {},
  APP: environment === 'test' ? { autoboot: false, rootElement: '#ember-testing' } : {},
  demoToken: TOKEN,
});
