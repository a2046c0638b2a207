import { randomUUID } from 'node:crypto';
import { notFound } from '../rancher/api-error';

export const CLUSTER = 'provisioning.cattle.io.cluster';
export const MACHINE_CONFIG = 'rke-machine-config.cattle.io.hetznerconfig';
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

export function idOf({ metadata }: Resource): string {
  return [metadata.namespace, metadata.name].filter(Boolean).join('/');
}

/** Kubernetes objects by type and `namespace/name`. */
export class Resources {
  private readonly byType = new Map<string, Map<string, Resource>>();
  private revision = 0;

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

  put(type: string, { metadata, ...fields }: Resource): Resource {
    const resourceVersion = String(++this.revision);
    const name = metadata.name || `${metadata.generateName}${resourceVersion.padStart(5, 'x')}`;
    const birth = { uid: randomUUID(), creationTimestamp: new Date().toISOString() };
    const resource = { ...fields, metadata: { ...birth, ...metadata, name, resourceVersion } };
    const ofType = this.byType.get(type) ?? new Map<string, Resource>();
    this.byType.set(type, ofType.set(idOf(resource), resource));
    return resource;
  }

  remove(type: string, id: string): void {
    this.byType.get(type)?.delete(id);
  }
}
