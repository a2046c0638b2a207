import { startHetzner, TOKEN } from '../../../sandbox/hetzner';
import { startRancher } from '../../../sandbox/rancher';

/** Starts fakes for a test, and closes them after it. */
export function useServers(hooks) {
  const running = [];
  hooks.afterEach(() => Promise.all(running.splice(0).map((server) => server.close())));

  async function hetzner(options = {}) {
    const fake = await startHetzner(options);
    running.push(fake);
    const get = (path, { token = TOKEN, ...init } = {}) =>
      fetch(`${fake.url}/${path}`, { headers: { authorization: `Bearer ${token}` }, ...init });
    return Object.assign(fake, { get, json: async (path, init) => (await get(path, init)).json() });
  }

  async function rancher(options = {}) {
    const upstream = await hetzner();
    const fake = await startRancher({ ...options, hetznerOrigin: upstream.origin });
    running.push(fake);
    const get = (path, headers = {}) => fetch(fake.origin + path, { headers });
    const api = async (method, path, body) => {
      const response = await fetch(`${fake.origin}/v3/${path}`, { method, body: JSON.stringify(body) });
      return { status: response.status, body: await response.json() };
    };
    return { ...fake, hetzner: upstream, get, api };
  }

  return { hetzner, rancher };
}
