import { distributionOf, minorOf, type Distribution } from '../model/distribution';
import { rancherMinorOf, whyNoInlineUserData, type Installation } from '../model/installation';
import { ADDRESS_SCRIPT_PATH } from '../model/node-address';
import type { ClusterSpec } from '../model/spec';
import { addressScript } from './address-script';
import { metadataFor, type OwnObject } from './names';
import type { Recipe } from './recipe';

// Where a pool can have no cloud-init, Rancher delivers the address script as a file, and systemd runs it.

/** The last minor version of Kubernetes that Rancher 2.11 runs. */
const LAST_BEFORE_CLOUD_INIT = 32;

const UNITS: Record<Distribution, Record<'server' | 'agent', string>> = {
  rke2: { server: 'rke2-server', agent: 'rke2-agent' },
  k3s: { server: 'k3s', agent: 'k3s-agent' },
};

/** Where Rancher's version is unknown, only a newer Kubernetes shows that it is new enough. */
export function takesCloudInit(spec: ClusterSpec, installation: Installation): boolean {
  const mayBeOlder = !rancherMinorOf(installation) && (minorOf(spec) ?? Infinity) <= LAST_BEFORE_CLOUD_INIT;
  return !mayBeOlder && !whyNoInlineUserData(installation);
}

/** The entry of `machineSelectorFiles`. It has no selector, so every pool follows it, later ones too. */
export function addressFilesEntryOf(
  spec: ClusterSpec,
  { holder, name }: Required<Recipe>['addressFiles'],
): object {
  const dropIns = Object.entries(UNITS[distributionOf(spec)]).map(([key, unit]) => ({
    key,
    path: `/etc/systemd/system/${unit}.service.d/90-private-address.conf`,
  }));
  const items = [{ key: 'script', path: ADDRESS_SCRIPT_PATH }, ...dropIns];
  return { fileSources: [{ [holder]: { name, defaultPermissions: '0644', items } }] };
}

export function addressObjectOf(
  { addressFiles, network }: Recipe,
  cluster: { name: string; namespace: string; spec: ClusterSpec },
): OwnObject | undefined {
  if (!addressFiles || !network) return undefined;
  const dropIn = (isServer: boolean): string =>
    `[Service]\nExecStartPre=/bin/sh ${ADDRESS_SCRIPT_PATH} ${isServer}\n`;
  const files = {
    script: addressScript({ distribution: distributionOf(cluster.spec), range: network.range, san: '$1' }),
    server: dropIn(true),
    agent: dropIn(false),
  };
  const metadata = metadataFor(addressFiles.name, cluster);
  return addressFiles.holder === 'secret'
    ? { apiVersion: 'v1', kind: 'Secret', metadata, stringData: files }
    : { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: files };
}
