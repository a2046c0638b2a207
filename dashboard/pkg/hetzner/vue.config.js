const { readFileSync } = require('node:fs');
const path = require('node:path');
const { LicenseWebpackPlugin } = require('license-webpack-plugin');
const { DefinePlugin } = require('webpack');
const project = require('../../../package.json');
const shell = require('./.shell/pkg/vue.config')(__dirname);

module.exports = {
  css: shell.css,
  parallel: false,
  productionSourceMap: false,
  chainWebpack(config) {
    // vue-tsc checks the types instead, those in templates too.
    config.plugins.delete('fork-ts-checker');
    config.module.rule('svg').type('asset/inline').delete('generator');
    // As in the Dashboard's own build: the shell's templates rely on it.
    config.module
      .rule('vue')
      .use('vue-loader')
      .tap((options) => ({ ...options, compilerOptions: { whitespace: 'preserve' } }));
  },
  configureWebpack(config) {
    shell.configureWebpack(config);
    config.resolve.alias['@icon'] = path.resolve(__dirname, '../../../component/hetzner.svg');
    // The licence plugin overlooks a package that webpack has merged into another module.
    config.optimization.concatenateModules = false;
    config.plugins = [
      // It would swap the browser's console for a copy of Node's, with all that this depends on.
      ...config.plugins.filter((plugin) => plugin.constructor.name !== 'NodePolyfillPlugin'),
      new DefinePlugin({ EXTENSION_VERSION: JSON.stringify(project.version) }),
      new LicenseWebpackPlugin({
        outputFilename: 'THIRD-PARTY-NOTICES.txt',
        perChunkOutput: false,
        excludedPackageTest: (name) => [project.name, 'hetzner'].includes(name),
        // jsonpath-plus comes with these built in.
        additionalModules: ['jsep', '@jsep-plugin/assignment', '@jsep-plugin/regex'].map((name) => ({
          name,
          directory: path.resolve(__dirname, '../../node_modules', name),
        })),
        // The shell's package names the Apache licence, which is also this project's, but holds no copy.
        licenseTextOverrides: {
          '@rancher/shell': readFileSync(path.resolve(__dirname, '../../../LICENSE'), 'utf8'),
        },
      }),
    ];
  },
};
