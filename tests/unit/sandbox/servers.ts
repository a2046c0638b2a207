import { once } from 'node:events';
import { resolve } from 'node:path';
import { WebSocket } from 'ws';
import { startDashboard } from '../../../sandbox/dashboard';
import { startHetzner, TOKEN } from '../../../sandbox/hetzner';
import { startRancher } from '../../../sandbox/rancher';

const PLUGIN = resolve(__dirname, '../../../dist/1.0.0/plugin');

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
    return Object.assign(fake, { hetzner: upstream, get, api });
  }

  async function dashboard(options = {}) {
    const folders = { hostFolder: PLUGIN, pluginFolder: PLUGIN };
    const fake = await startDashboard({
      ...folders,
      rancherVersion: 'v2.15.0',
      hetzner: await hetzner(),
      ...options,
    });
    running.push(fake);
    const api = async (method, path, body, type = 'application/json') => {
      const text = typeof body === 'string' ? body : JSON.stringify(body);
      const response = await fetch(fake.origin + path, {
        method,
        body: text,
        headers: { 'content-type': type },
      });
      return { status: response.status, body: response.status === 204 ? null : await response.json() };
    };
    return Object.assign(fake, { api });
  }

  return { hetzner, rancher, dashboard };
}

/** Opens one of a fake's sockets. `heard` resolves to the events that were sent since it was last called. */
export async function subscribe({ origin }, path) {
  const socket = new WebSocket(origin + path);
  const events = [];
  socket.on('message', (message) => events.push(JSON.parse(message)));
  await once(socket, 'open');

  async function heard() {
    // The pong comes after everything that was sent before it.
    socket.ping();
    await once(socket, 'pong');
    return events.splice(0);
  }
  return { socket, heard, send: (message) => socket.send(JSON.stringify(message)) };
}
