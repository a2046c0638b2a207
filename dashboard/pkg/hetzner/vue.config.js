const { readFileSync } = require('node:fs');
const path = require('node:path');
const { LicenseWebpackPlugin } = require('license-webpack-plugin');
const { BannerPlugin, Compilation, DefinePlugin } = require('webpack');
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
    config.resolve.alias['lodash$'] = path.resolve(__dirname, 'host/lodash.js');
    // The shell's select reads an option by JSONPath only for a key that begins with $, and ours never do.
    config.resolve.alias['jsonpath-plus'] = false;
    // Few files compress better than webpack's many. Only what the form shares with its forerunner is split off.
    const common = {
      name: 'common',
      chunks: ({ name }) => ['prelude', 'machine-config'].includes(name),
      minChunks: 2,
      enforce: true,
    };
    config.optimization.splitChunks = { cacheGroups: { default: false, defaultVendors: false, common } };
    // A shell control that needs more of lodash then fails the build.
    config.module.strictExportPresence = true;
    config.plugins = [
      // It would swap the browser's console for a copy of Node's, with all that this depends on.
      ...config.plugins.filter((plugin) => plugin.constructor.name !== 'NodePolyfillPlugin'),
      new DefinePlugin({ EXTENSION_VERSION: JSON.stringify(project.version) }),
      // Chromium then compiles these on another thread as they arrive, and not while the form is drawn.
      new BannerPlugin({
        banner: '//# allFunctionsCalledOnLoad',
        raw: true,
        test: /(common|machine-config|cluster-tab)\.js$/,
        stage: Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_SIZE + 1,
      }),
      new LicenseWebpackPlugin({
        outputFilename: 'THIRD-PARTY-NOTICES.txt',
        perChunkOutput: false,
        excludedPackageTest: (name) => [project.name, 'hetzner'].includes(name),
        // The shell's package names the Apache licence, which is also this project's, but holds no copy.
        licenseTextOverrides: {
          '@rancher/shell': readFileSync(path.resolve(__dirname, '../../../LICENSE'), 'utf8'),
        },
      }),
    ];
  },
};
