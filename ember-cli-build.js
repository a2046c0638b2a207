'use strict';

const Funnel = require('broccoli-funnel');
const mergeTrees = require('broccoli-merge-trees');
const Plugin = require('broccoli-plugin');
const EmberApp = require('ember-cli/lib/broccoli/ember-app');
const requireTypeScript = require('./config/require-typescript');

const { buildBundle } = requireTypeScript('scripts/bundle.ts');

/** esbuild follows the imports itself; the input folders only tell Broccoli what to watch. */
class Bundle extends Plugin {
  build() {
    return buildBundle(this.outputPath);
  }
}

// ember-auto-import writes .cjs files for webpack, which drops them unless "sideEffects" in package.json names them.
module.exports = function (defaults) {
  const app = new EmberApp(defaults, {
    name: 'ui',
    trees: { tests: new Funnel('tests/rendering') },
    vendorFiles: { 'ember.js': null },
    // ember-cli 4's minifier calls util.isRegExp, which Node 23 removed. It would only shrink the stand-in's styles.
    minifyCSS: { enabled: false },
    'ember-fetch': { preferNative: true },
  });

  // Ember and its compiler get a file of their own, which tests/compat/ swaps for an older release.
  for (const file of ['ember.js', 'ember-template-compiler.js']) {
    app.import(`vendor/ember/${file}`, { outputFile: 'assets/ember.js' });
  }

  return mergeTrees([
    // Testem serves the whole output from the root of its origin, where the page expects to be.
    new Funnel(app.toTree(), { destDir: app.env === 'test' ? '.' : 'app' }),
    new Funnel(new Bundle(['component', 'core']), { destDir: 'bundle' }),
  ]);
};
