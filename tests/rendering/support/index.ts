import { getContext, render, waitUntil } from '@ember/test-helpers';
import { hbs } from 'ember-cli-htmlbars';
import { setupRenderingTest } from 'ember-qunit';
import config from 'ui/config/environment';
import { loadCustomUi } from 'ui/host/custom-ui';

/** The token that the fake Hetzner accepts. */
export const TOKEN = config.demoToken;

const HETZNER_API = /^.*\/api\.hetzner\.cloud(\/.*)$/;

/** Resolves to the first truthy answer. Ember's own limit of one second is too short for a busy machine. */
export const until = (condition) => waitUntil(condition, { timeout: 30_000 });

export const store = () => getContext().owner.lookup('service:global-store');

/** Gives each test a real store with the fake Rancher's schemas, and the built bundle. */
export function setupHost(hooks) {
  setupRenderingTest(hooks);
  const realFetch = window.fetch;

  hooks.beforeEach(async () => {
    if (!(await loadCustomUi('/bundle/component.js'))) throw new Error('The bundle did not load.');
    // The API's links name the fake Rancher's own origin, which this page reaches through Testem.
    store().mungeRequest = (request) => ({ ...request, url: request.url.replace(/^http:\/\/[^/]+/, '') });
    await store().loadSchemas();
  });
  hooks.afterEach(() => {
    window.fetch = realFetch;
  });
}

/**
 * Catches the form's calls to Hetzner, proxied or direct, and returns the growing list of their paths.
 * Where `answer` gives no Response, the fake Hetzner replies.
 */
export function stubHetzner(answer?: (path: string) => Response | Promise<Response> | undefined) {
  const paths: string[] = [];
  const realFetch = window.fetch;

  window.fetch = async (url, options) => {
    const path = HETZNER_API.exec(String(url))?.[1];
    if (!path) return realFetch(url, options);
    paths.push(path);
    return answer?.(path) ?? realFetch(`/meta/proxy/api.hetzner.cloud${path}`, options);
  };
  return paths;
}

export const newTemplate = (fields = {}) => store().createRecord({ type: 'nodeTemplate', ...fields });

/** Saves a template in the fake Rancher, and resolves to a copy such as Edit works on. */
export async function storedTemplate(fields) {
  return (await newTemplate(fields).save()).clone();
}

/** Renders a driver's form as the dialog does. Resolves to its model, and a list that notes its callbacks. */
export async function renderDriver({ model = newTemplate(), editing = !!model.id, driver = 'hetzner' } = {}) {
  const events: string[] = [];
  getContext().setProperties({ model, editing, driver, note: (event) => events.push(event) });
  await render(hbs`
    {{component (concat "driver-" this.driver)
      model=this.model
      driverName=this.driver
      editing=this.editing
      hidePicker=(action this.note "hidePicker")
      saved=(action this.note "saved")
      close=(action this.note "close")
    }}
  `);
  return { model, events };
}
