'use strict';

const { chromium } = require('@playwright/test');
const requireTypeScript = require('./config/require-typescript');

const { startSandbox } = requireTypeScript('sandbox/index.ts');
const { LAUNCH_OPTIONS } = requireTypeScript('tests/browser/support/chromium.ts');

// The rendering tests use the real store, so the fake Rancher answers beside the test page.
module.exports = async () => {
  const { rancher } = await startSandbox({ uiFolder: 'build/app' });
  const proxy = { target: rancher.origin, headers: { cookie: rancher.login.sessionCookie } };

  return {
    test_page: 'tests/index.html?hidepassed',
    host: '127.0.0.1',
    proxies: { '/v3': proxy, '/meta/proxy': proxy },
    launch_in_ci: ['Chrome'],
    browser_start_timeout: 120,
    browser_disconnect_timeout: 60,
    browser_paths: { Chrome: LAUNCH_OPTIONS.executablePath ?? chromium.executablePath() },
    browser_args: {
      Chrome: [
        ...LAUNCH_OPTIONS.args,
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
        '--headless',
        '--disable-gpu',
        '--remote-debugging-port=0',
        '--window-size=1280,1000',
      ],
    },
  };
};
