import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { notFound } from '../rancher/api-error';

export const CLUSTER = 'provisioning.cattle.io.cluster';
export const MACHINE_CONFIG = 'rke-machine-config.cattle.io.hetznerconfig';
export const MACHINE_TEMPLATE = 'rke-machine.cattle.io.hetznermachinetemplate';
export const DEPLOYMENT = 'cluster.x-k8s.io.machinedeployment';
export const MACHINE = 'cluster.x-k8s.io.machine';
export const MANAGEMENT = 'management.cattle.io';
export const WORKSPACE = 'fleet-default';

export interface Metadata {
  name?: string;
  generateName?: string;
  namespace?: string;
  resourceVersion?: string;
  [key: string]: unknown;
}

export interface Resource {
  metadata: Metadata;
  [key: string]: unknown;
}

export interface Change {
  event: 'create' | 'change' | 'remove';
  type: string;
  resource: Resource;
  revision: number;
}

export function idOf({ metadata }: Resource): string {
  return [metadata.namespace, metadata.name].filter(Boolean).join('/');
}

/** Kubernetes objects by type and `namespace/name`. */
export class Resources {
  readonly events = new EventEmitter<{ change: [Change] }>();
  private readonly byType = new Map<string, Map<string, Resource>>();
  private readonly history: Change[] = [];

  /** One counter for all types, as in etcd. */
  get revision(): number {
    return this.history.length;
  }

  since(revision: number): Change[] {
    return this.history.slice(revision);
  }

  list(type: string): Resource[] {
    return [...(this.byType.get(type)?.values() ?? [])];
  }

  find(type: string, id: string): Resource | undefined {
    return this.byType.get(type)?.get(id);
  }

  get(type: string, id: string): Resource {
    const resource = this.find(type, id);
    if (!resource) throw notFound(`${type} "${id}"`);
    return resource;
  }

  /** As in Kubernetes, a write that changes nothing keeps the `resourceVersion`, and nobody hears of it. */
  put(type: string, sent: Resource, createdAt = new Date().toISOString()): Resource {
    const { metadata, ...fields }: Resource = JSON.parse(JSON.stringify(sent));
    const resourceVersion = String(this.revision + 1);
    metadata.name ||= `${metadata.generateName}${resourceVersion.padStart(5, 'x')}`;

    const id = idOf({ metadata });
    const old = this.find(type, id);
    const { uid = randomUUID(), creationTimestamp = createdAt } = old?.metadata ?? {};
    const withVersion = (version?: string): Resource => ({
      ...fields,
      metadata: { ...metadata, uid, creationTimestamp, resourceVersion: version },
    });
    if (old && isDeepStrictEqual(old, withVersion(old.metadata.resourceVersion))) return old;

    const resource = withVersion(resourceVersion);
    const ofType = this.byType.get(type) ?? new Map<string, Resource>();
    this.byType.set(type, ofType.set(id, resource));
    this.record(old ? 'change' : 'create', type, resource);
    return resource;
  }

  remove(type: string, id: string): void {
    const resource = this.get(type, id);
    this.byType.get(type)?.delete(id);
    this.record('remove', type, resource);
  }

  private record(event: Change['event'], type: string, resource: Resource): void {
    const change = { event, type, resource, revision: this.revision + 1 };
    this.history.push(change);
    this.events.emit('change', change);
  }
}
