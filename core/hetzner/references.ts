import { listOf, textOf, type Config } from '../driver/config';
import type { Key } from '../driver/fields';
import type { Catalogue, ListName, Resource } from './catalogue';
import { findPrimaryIp, findResource, findSshKey } from './lookup';

/** How the values of a config key name something that a project owns. */
export interface Reference {
  key: Key;
  list: ListName;
  find(catalogue: Catalogue, value: string): Resource | undefined;
}

function byNameOrId(
  key: Key,
  list: 'networks' | 'firewalls' | 'placementGroups' | 'volumes' | 'sshKeys',
): Reference {
  return { key, list, find: (catalogue, value) => findResource<Resource>(catalogue[list], value) };
}

function primaryIp(key: Key): Reference {
  return { key, list: 'primaryIps', find: ({ primaryIps }, value) => findPrimaryIp(primaryIps, value) };
}

export const REFERENCES: readonly Reference[] = [
  {
    key: 'imageId',
    list: 'otherImages',
    find: ({ otherImages }, value) => otherImages?.find(({ id, type }) => id === value && type !== 'app'),
  },
  byNameOrId('networks', 'networks'),
  byNameOrId('firewalls', 'firewalls'),
  { key: 'additionalKey', list: 'sshKeys', find: ({ sshKeys }, value) => findSshKey(sshKeys, value) },
  byNameOrId('existingSshKey', 'sshKeys'),
  byNameOrId('placementGroup', 'placementGroups'),
  primaryIp('primaryIpv4'),
  primaryIp('primaryIpv6'),
  byNameOrId('volumes', 'volumes'),
];

export function referenceOf(key: Key): Reference | undefined {
  return REFERENCES.find((reference) => reference.key === key);
}

/** The entries of a list, or the one value of a text. None is blank. */
export function valuesOf(config: Config, key: Key): string[] {
  const values = Array.isArray(config[key]) ? listOf(config, key) : [textOf(config, key)];
  return values.filter((value) => value.trim());
}

/** Such as a network's name and its id, or one public key with two comments. */
export function namesSameResource(key: Key, a: string, b: string, catalogue: Catalogue): boolean {
  const reference = referenceOf(key);
  const resource = reference?.find(catalogue, a);
  return resource !== undefined && resource === reference?.find(catalogue, b);
}
