import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { Machine } from './machine';

const MAX_LENGTH = 63;

/** Rancher keeps at least this much of a name that is too long. */
export const KEPT_LENGTH = 56;

/** Kubernetes leaves vowels out of a random suffix, so a person's or another tool's name hardly ever has two. */
const RANDOM = '[bcdfghj-np-tv-xz24-9]';

/** What follows a pool's name: the machine set's suffix, or an older Rancher's hash, and then the machine's own. */
const SUFFIXES = new RegExp(`^(.+)-(?:${RANDOM}{5,15}|[\\da-f]{8})-${RANDOM}{5}$`);

/** What `serverNameOf` keeps of a name that is too long, and what that can hold of the suffixes. */
const KEPT = /^.{57}(?=-[\da-f]{5}$)|^.{56}(?=-[\da-f]{6}$)/;
const CUT_SUFFIXES = /^[a-z\d]{0,15}(-[a-z\d]{0,5})?$/;

/** As Rancher names the server: no dots, and a hash in place of what is too long. */
export function serverNameOf({ infrastructureName }: Pick<Machine, 'infrastructureName'>): string {
  const name = infrastructureName.replaceAll('.', '-');
  if (name.length <= MAX_LENGTH) return name;
  const kept = /[a-z\d]/.test(name.charAt(KEPT_LENGTH)) ? KEPT_LENGTH + 1 : KEPT_LENGTH;
  return `${name.slice(0, kept)}-${bytesToHex(sha256(name))}`.slice(0, MAX_LENGTH);
}

/** The names of its cluster and its pool, with the hyphen between them. Undefined for any other name. */
export function stemOf(serverName: string): string | undefined {
  return SUFFIXES.exec(serverName)?.[1];
}

export function isCutShort(serverName: string): boolean {
  return KEPT.test(serverName);
}

export function isNamedAfterPool(serverName: string, cluster: string, pool: string): boolean {
  const stem = `${cluster}-${pool}`.replaceAll('.', '-');
  if (stemOf(serverName) === stem) return true;
  const [kept] = KEPT.exec(serverName) ?? [];
  const start = `${stem}-`.slice(0, kept?.length);
  return kept !== undefined && kept.startsWith(start) && CUT_SUFFIXES.test(kept.slice(start.length));
}

/** For a pool that has been removed. One with a hyphen is left out: `shop-staging-web` may be `shop-staging`'s. */
export function isNamedAfterCluster(serverName: string, cluster: string): boolean {
  const pool = stemOf(serverName)?.split('-').pop();
  return pool !== undefined && isNamedAfterPool(serverName, cluster, pool);
}
