import { listOf } from '../../cli/support/fleet';
import { mustRun, type ApiServer } from './api-server';

export const POOL_TYPES = 'clusters.provisioning.cattle.io,hetznerconfigs,nodedrivers';

/** Leaves the server with these objects, and no other of the given types. */
export function holdOnly(server: ApiServer, types: string, objects: unknown[]): void {
  mustRun(server, ['delete', types, '--all', '--all-namespaces', '--wait=false']);
  if (objects.length) mustRun(server, ['create', '-f', '-'], JSON.stringify(listOf(objects)));
}

export function objectsOf(server: ApiServer, types: string): any[] {
  return JSON.parse(mustRun(server, ['get', types, '--all-namespaces', '-o', 'json'])).items;
}

export function deployment(namespace: string, name: string) {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: [{ name, image: name }] } };
  const spec = { selector: { matchLabels: labels }, template };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { namespace, name }, spec };
}
