import { addressingOf } from '../driver/addressing';
import { listOf, type Config } from '../driver/config';
import { array, object, objects, text } from '../common/json';
import { byText } from '../common/memo';
import { distributionOf, type Distribution } from './distribution';
import { settingValues, type ClusterSpec } from './spec';

export type AddressKind = 'private' | 'public IPv4' | 'public IPv6';

/** What a cloud-init does about the node's address, as far as its text tells. */
export interface AddressScript {
  setsNodeIp: boolean;
  /** It asks for the public address by name. */
  takesPublic: boolean;
  /** The one distribution whose settings it writes, if it names just one. */
  distribution?: Distribution;
  /** The private range in which it looks for the address. */
  range?: string;
  setsFlannelInterface: boolean;
  clearsExternalIp: boolean;
  routesPrivately: boolean;
  /** It adds to the names in the API's certificate. */
  setsTlsSan: boolean;
}

export interface NodeAddress {
  /** Where the other nodes reach etcd, the kubelet and the API. */
  kind: AddressKind;
  script: AddressScript;
  /** Why a `node-ip` in the cloud-init does not take effect. */
  miss?: 'no-network' | 'other-distribution';
}

const PRIVATE_RANGE = /\b(?:10\.\d+|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d+\.\d+\/\d+/;

function namedDistribution(code: string): Distribution | undefined {
  // A script that serves both is told which by a variable or an argument.
  const [, told] = /(?:\bdistr\w*=["']?|\.sh["']?,? +["']?)(rke2|k3s)\b/.exec(code) ?? [];
  const written = new Set([...code.matchAll(/\/etc\/rancher\/(rke2|k3s)\//g)].map(([, name]) => name));
  return (told ?? (written.size === 1 ? [...written][0] : undefined)) as Distribution | undefined;
}

const readAddressScript = byText((userData): AddressScript => {
  const code = userData.replace(/^[ \t]*#.*$/gm, '');
  const asksForRange = /\bip\b[^\n]{0,200} to ["']?(\$|\d)/.test(code);
  const ranges = new Set(code.match(new RegExp(PRIVATE_RANGE, 'g')));
  const namesPrivate = /private|enp7s0|ens10|eth1/.test(code) || PRIVATE_RANGE.test(code);
  return {
    setsNodeIp: /(?<![\w/-])(--)?node-ip["']?\s*[:=]/.test(code),
    takesPublic: /public-ipv4|\beth0\b/.test(code) && !namesPrivate,
    distribution: namedDistribution(code),
    range: asksForRange && ranges.size === 1 ? [...ranges][0] : undefined,
    setsFlannelInterface: /flannel-iface/.test(code),
    setsTlsSan: /tls-san/.test(code),
    clearsExternalIp: /node-external-ip["']?\s*[:=]/.test(code),
    routesPrivately: /\broute (add|replace) (default|0\.0\.0\.0\/0)|\bto: ["']?(default|0\.0\.0\.0\/0)/.test(
      code,
    ),
  };
});

/** Forks have a second field for cloud-init. */
export function addressScriptOf({ userData, additionalUserData }: Config): AddressScript {
  return readAddressScript(
    additionalUserData ? `${text(userData)}\n${text(additionalUserData)}` : text(userData),
  );
}

export function deliveredPathsOf({ rkeConfig }: ClusterSpec): string[] {
  // Loops, since nearly every rule about addresses asks.
  const paths: string[] = [];
  for (const entry of array(rkeConfig?.machineSelectorFiles)) {
    for (const { secret, configMap } of objects(object(entry).fileSources)) {
      for (const item of [...array(object(secret).items), ...array(object(configMap).items)])
        paths.push(text(object(item).path));
    }
  }
  return paths;
}

export const ADDRESS_SCRIPT_PATH = '/etc/rancher/private-address.sh';

/** Whether Rancher delivers our address script to the nodes as a file. */
export function deliversAddressScript(spec: ClusterSpec): boolean {
  return deliveredPathsOf(spec).includes(ADDRESS_SCRIPT_PATH);
}

export function hasFlannelInterface(spec: ClusterSpec): boolean {
  return (
    distributionOf(spec) === 'k3s' && settingValues(spec, 'flannel-iface').some((name) => name !== 'eth0')
  );
}

/**
 * A node takes the address of its default route, unless something sets `node-ip`. Rancher never does for this driver.
 *
 *   a network, and the switch that reports the private address     public IPv4
 *   a network, and cloud-init that writes node-ip                  private
 *   no public address                                              private
 */
export function nodeAddressOf(config: Config, spec: ClusterSpec): NodeAddress {
  const { publicIpv4, hasPublicAddress } = addressingOf(config);
  const own = addressScriptOf(config);
  const script = deliversAddressScript(spec)
    ? { ...own, setsFlannelInterface: true, clearsExternalIp: true, setsTlsSan: true }
    : own;
  const hasNetwork = listOf(config, 'networks').length > 0;
  if (!hasPublicAddress) return { kind: 'private', script };

  const byRoute: AddressKind = publicIpv4 ? 'public IPv4' : 'public IPv6';
  const wantsPrivate = script.setsNodeIp && !script.takesPublic;
  if (!hasNetwork)
    return { kind: byRoute, script, miss: wantsPrivate && script.range ? 'no-network' : undefined };

  const isDelivered = deliveredPathsOf(spec).some((path) => /node-ip|private-address/.test(path));
  const isOtherDistribution =
    script.distribution !== undefined && script.distribution !== distributionOf(spec);
  const isSet = (wantsPrivate && !isOtherDistribution) || isDelivered || hasFlannelInterface(spec);
  if (isSet || (!publicIpv4 && script.routesPrivately)) return { kind: 'private', script };
  return { kind: byRoute, script, miss: wantsPrivate ? 'other-distribution' : undefined };
}

/** These Ranchers set `node-external-ip` to the address that the driver reports, and the API is advertised there. */
const SETS_EXTERNAL_IP = /^v?2\.(13\.[0-4]|14\.0)(?!\d)/;

/** The kind of address that Rancher itself gives a node as its external one, if it does. */
export function externalAddressOf(
  config: Config,
  spec: ClusterSpec,
  rancherVersion = '',
): 'private' | 'public' | undefined {
  const isSet =
    SETS_EXTERNAL_IP.test(rancherVersion) && settingValues(spec, 'cloud-provider-name').length === 0;
  if (!isSet || nodeAddressOf(config, spec).script.clearsExternalIp) return undefined;
  return addressingOf(config).usesPrivateAddress ? 'private' : 'public';
}
