import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { Machine } from './cluster';

const MAX_LENGTH = 63;

/** What Cluster API puts after a pool's name: its machine set's suffix, and the machine's own. */
const SUFFIXES = /^(.+)-[a-z\d]{5,15}-[a-z\d]{5}$/;

/** Kubernetes leaves vowels out of a random suffix, so a person's name for a server hardly ever ends like this. */
const RANDOM_END = /-[bcdfghj-np-tv-xz24-9]{5}$/;

/** As Rancher names the server: no dots, and a hash in place of what is too long. */
export function serverNameOf({ infrastructureName }: Pick<Machine, 'infrastructureName'>): string {
  const name = infrastructureName.replaceAll('.', '-');
  if (name.length <= MAX_LENGTH) return name;
  const kept = /[a-z\d]/.test(name.charAt(56)) ? 57 : 56;
  return `${name.slice(0, kept)}-${bytesToHex(sha256(name))}`.slice(0, MAX_LENGTH);
}

function stemOf(serverName: string): string | undefined {
  return SUFFIXES.exec(serverName)?.[1];
}

export function isNamedAfterPool(serverName: string, cluster: string, pool: string): boolean {
  return stemOf(serverName) === `${cluster}-${pool}`.replaceAll('.', '-');
}

/** For a pool that has been removed. One with a hyphen is left out: `shop-staging-web` may be `shop-staging`'s. */
export function isNamedAfterCluster(serverName: string, cluster: string): boolean {
  const pool = stemOf(serverName)?.split('-').pop();
  return pool !== undefined && RANDOM_END.test(serverName) && isNamedAfterPool(serverName, cluster, pool);
}
