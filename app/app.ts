import Application from '@ember/application';
import TextField from '@ember/component/text-field';
import storeInitializer from '@rancher/ember-api-store/initializers/store';
import Resource from '@rancher/ember-api-store/models/resource';
import Resolver from 'ember-resolver';
import config from 'ui/config/environment';
import * as displayColumns from './host/display-columns';
import NodeDriver from './host/node-driver';
import { services } from './host/services';

declare const define: (name: string, dependencies: string[], factory: () => object) => void;

// The one module that Rancher's convention offers to a driver's bundle.
define('shared/mixins/node-driver', [], () => ({ ...displayColumns, default: NodeDriver }));

// The store words its validation errors through `intl`.
Resource.reopen(services('intl'));

TextField.reopen({ attributeBindings: ['data-testid'] });

export default class StandIn extends Application {
  modulePrefix = config.modulePrefix;
  Resolver = Resolver;
}

StandIn.initializer({ name: 'global-store', initialize: storeInitializer('globalStore') });
