import { registerDeprecationHandler } from '@ember/debug';
import { setApplication } from '@ember/test-helpers';
import { start } from 'ember-qunit';
import StandIn from 'ui/app';
import config from 'ui/config/environment';

/** Rancher's store raises these on every save. */
const STORE_DEPRECATIONS = ['ember-string.prototype-extensions', 'owner.legacy-owner-injection'];

registerDeprecationHandler((message, options, next) => {
  if (!STORE_DEPRECATIONS.includes(options.id)) next(message, options);
});

setApplication(StandIn.create(config.APP));
start();
