// Builds the Dashboard of the host folder that is the working directory. Only the browser tests and
// the demo load it, so everything that costs build time and changes no behaviour is off.
const path = require('node:path');

const host = process.cwd();
const config = require(path.join(host, 'node_modules/@rancher/shell/vue.config'))(host, { excludes: [] });

module.exports = {
  ...config,
  lintOnSave: false,
  chainWebpack(webpack) {
    config.chainWebpack?.(webpack);
    webpack.plugins.delete('fork-ts-checker');
  },
  configureWebpack(webpack) {
    config.configureWebpack(webpack);
    webpack.devtool = false;
    webpack.optimization.minimize = false;
    webpack.performance = false;
  },
};
