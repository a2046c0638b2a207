import EmberRouter from '@ember/routing/router';

/** There is one page, shown at whichever address the server gives it. */
export default class Router extends EmberRouter {
  override location = 'none' as const;
}
