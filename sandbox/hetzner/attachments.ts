import { createHash } from 'node:crypto';
import { location, type LocationName } from './locations';
import { owned } from './owned';
import type { PlacementGroup, PrimaryIp, SshKey, Volume } from './types';

const BUSY_SERVER = 101;
const ED25519_HEADER = Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20');

export function fingerprintOf(key: Buffer): string {
  return createHash('md5')
    .update(key)
    .digest('hex')
    .replace(/..(?!$)/g, '$&:');
}

/** Well formed, but the key is a hash of the name: nobody holds a private half. */
export function sshKey(id: number, name: string): SshKey {
  const blob = Buffer.concat([ED25519_HEADER, createHash('sha256').update(name).digest()]);

  return {
    ...owned(id, name),
    fingerprint: fingerprintOf(blob),
    public_key: `ssh-ed25519 ${blob.toString('base64')} ${name}@example.com`,
  };
}

export function placementGroup(id: number, name: string, members: number): PlacementGroup {
  const servers = Array.from({ length: members }, (_, index) => id * 100 + index);
  return { ...owned(id, name), type: 'spread', servers };
}

function volume(id: number, name: string, place: LocationName, server: number | null): Volume {
  return {
    ...owned(id, name),
    location: location(place),
    size: 50,
    linux_device: `/dev/disk/by-id/scsi-0HC_Volume_${id}`,
    status: 'available',
    format: 'ext4',
    server,
    assignee: server === null ? null : { id: server, type: 'server' },
    protection: { delete: false },
  };
}

function primaryIp(
  id: number,
  name: string,
  ip: string,
  place: LocationName,
  server: number | null,
): PrimaryIp {
  return {
    ...owned(id, name),
    location: location(place),
    type: ip.includes(':') ? 'ipv6' : 'ipv4',
    ip,
    blocked: false,
    dns_ptr: [],
    auto_delete: false,
    assignee_type: server === null ? 'unassigned' : 'server',
    assignee_id: server,
    protection: { delete: false },
  };
}

export function makeSshKeys(): SshKey[] {
  return [sshKey(6001, 'ops'), sshKey(6002, 'deploy')];
}

export function makePlacementGroups(): PlacementGroup[] {
  return [placementGroup(7001, 'control-plane', 3), placementGroup(7002, 'full-group', 10)];
}

export function makeVolumes(): Volume[] {
  return [
    volume(9001, 'data-free', 'fsn1', null),
    volume(9002, 'data-attached', 'fsn1', BUSY_SERVER),
    volume(9003, 'data-helsinki', 'hel1', null),
  ];
}

export function makePrimaryIps(): PrimaryIp[] {
  return [
    primaryIp(9501, 'ipv4-free', '192.0.2.10', 'fsn1', null),
    primaryIp(9502, 'ipv4-assigned', '192.0.2.11', 'fsn1', BUSY_SERVER),
    primaryIp(9503, 'ipv4-helsinki', '192.0.2.12', 'hel1', null),
    primaryIp(9504, 'ipv6-free', '2001:db8:1::/64', 'fsn1', null),
  ];
}
