// Compares a server with what a reader takes its config to mean. Nothing here comes from core/.
import { isDeepStrictEqual } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { parseAllDocuments } from 'yaml';
import type { Config, Engine } from '../../../sandbox/driver';
import type { Project } from '../../../sandbox/hetzner';
import { INSTALL_SCRIPT } from '../support/rancher';
import { TEMPLATE_FILES } from './world';

export interface Evidence {
  engine: Engine;
  config: Config;
  project: Project;
  /** The body of the POST that created the server. */
  order: any;
  /** What the driver has noted for Rancher, and the key with which Rancher logs in. */
  state: { IPAddress: string; SSHUser: string; SSHPort: number };
  publicKey: string;
}

function valuesOf(value: unknown): string[] {
  if (value && typeof value === 'object' && !Array.isArray(value))
    return Object.entries(value).map((pair) => pair.join('='));
  return [value ?? []]
    .flat()
    .filter((item) => item !== '')
    .map(String);
}

const isOn = (value: unknown) => value === true || value === 'true';
const isSet = (id: unknown) => Boolean(id) && Number(id) !== 0;

function isMeantBy(row: any, value: string): boolean {
  return row?.name === value || row?.id === Number(value) || row?.ip?.split('/')[0] === value;
}

/** Every value names one of the rows, and every row is named. */
function areMeantBy(rows: unknown[], value: unknown): boolean {
  const values = valuesOf(value);
  return (
    values.every((each) => rows.some((row) => isMeantBy(row, each))) &&
    rows.every((row) => values.some((each) => isMeantBy(row, each)))
  );
}

function labelsIn(value: unknown): Record<string, string> {
  return Object.fromEntries(valuesOf(value).map((entry) => entry.split(/=(.*)/s).slice(0, 2)));
}

function keysIn(text: unknown): string[] {
  return String(text).match(/AAAA\S+/g) ?? [];
}

/** As cloud-init reads it, which has YAML 1.1. */
function settingsIn(text: string): object[] {
  return parseAllDocuments(text, { version: '1.1', uniqueKeys: false }).map(
    (document) => document.toJS() ?? {},
  );
}

function holds(whole: any, part: unknown): boolean {
  if (!part || typeof part !== 'object') return false;
  return Object.entries(part).every(([key, value]) =>
    Array.isArray(value)
      ? value.every((item) => whole?.[key]?.some?.((other) => isDeepStrictEqual(other, item)))
      : value === null || isDeepStrictEqual(whole?.[key], value),
  );
}

function hasUserData({ engine, config, order }: Evidence): boolean {
  const sent: string = order.user_data ?? '';
  const [settings]: any[] = settingsIn(sent);
  const more = String(config.additionalUserData ?? '');
  const hasSettingsOf = (text: string) => settingsIn(text).every((part) => holds(settings, part));
  if (more && sent !== more && !hasSettingsOf(more.replaceAll('\\n', '\n'))) return false;

  if (engine === 'rke1') {
    const file = config.userDataFile || (isOn(config.userDataFromFile) && config.userData);
    const own = String(file ? TEMPLATE_FILES[String(file)] : (config.userData ?? ''));
    return more ? sent === own || (!own.startsWith('#!') && hasSettingsOf(own)) : sent === own;
  }
  const own = String(config.userData ?? '');
  const file = settings?.write_files?.at(-1);
  if (!file || !sent.startsWith('#cloud-config\n') || !settings.runcmd.includes(`sh ${file.path}`))
    return false;
  const script = gunzipSync(Buffer.from(file.content, 'base64')).toString();
  if (!script.endsWith(INSTALL_SCRIPT)) return false;
  return own.startsWith('#!') ? script.startsWith(own.replace(/^.*\n/, '')) : hasSettingsOf(own);
}

function hasAddresses({ config, project, state }: Evidence, server: any): boolean {
  const { ipv4, ipv6 } = server.public_net;
  const isOff = (family: number) => [config.disablePublic, config[`disablePublicIpv${family}`]].some(isOn);
  const isGiven = (address: any, value: unknown) =>
    !value ||
    isMeantBy(
      project.primary_ips.find(({ id }) => id === address?.id),
      String(value),
    );
  const own = [config.usePrivateNetwork, config.disablePublic].some(isOn)
    ? server.private_net.map(({ ip }) => ip)
    : [ipv4?.ip ?? ipv6?.ip.replace('/64', '1')];
  return (
    !ipv4 === isOff(4) &&
    !ipv6 === isOff(6) &&
    isGiven(ipv4, config.primaryIpv4) &&
    isGiven(ipv6, config.primaryIpv6) &&
    own.includes(state.IPAddress)
  );
}

function hasKeys({ config, project, order }: Evidence): boolean {
  const keys = project.ssh_keys.filter(({ id }) => order.ssh_keys.includes(id));
  const named = [config.existingSshKey, config.existingKeyId].filter(isSet).map(String);
  const uploaded = keys.filter(({ name }) => name.startsWith(order.name));
  return (
    keysIn(config.additionalKey).every((key) =>
      keys.some(({ public_key }) => keysIn(public_key)[0] === key),
    ) &&
    named.every((value) => keys.some((key) => isMeantBy(key, value))) &&
    uploaded.every(({ labels }) => holds(labels, labelsIn(config.keyLabel)))
  );
}

/** Only a template's node is set up over SSH. */
function letsRancherIn({ engine, config, project, order, state, publicKey }: Evidence): boolean {
  if (engine === 'rke2') return true;
  const keys = project.ssh_keys.filter(({ id }) => order.ssh_keys.includes(id));
  const port = state.SSHPort || 22;
  return (
    keys.some(({ public_key }) => keysIn(public_key)[0] === keysIn(publicKey)[0]) &&
    (state.SSHUser || 'root') === (config.sshUser || 'root') &&
    port === Number(config.sshPort || 22) &&
    port > 0 &&
    port < 2 ** 16
  );
}

/** The ways in which the project's one server is not what was meant. */
export function differences(evidence: Evidence): string[] {
  const { config, project } = evidence;
  const [server]: any[] = project.servers;
  const among = (rows: any[], ids: number[]) => rows.filter(({ id }) => ids.includes(id));
  const isChosen = (row: unknown, value: unknown) => valuesOf(value).every((each) => isMeantBy(row, each));
  const firewalls = among(
    project.firewalls,
    server.public_net.firewalls.map(({ id }) => id),
  );
  const { 'managed-by': _zsys, machine: _name, cluster, ...labels } = server.labels;

  const agreements = {
    type: isChosen(server.server_type, config.serverType),
    location: isChosen(server.location, config.serverLocation),
    image: isChosen(server.image, isSet(config.imageId) ? config.imageId : config.image),
    networks: areMeantBy(
      among(
        project.networks,
        server.private_net.map(({ network }) => network),
      ),
      config.networks,
    ),
    firewalls: isOn(config.createFirewall)
      ? firewalls.length === 1 && isChosen(firewalls[0], config.firewallName)
      : areMeantBy(firewalls, config.firewalls),
    volumes: areMeantBy(among(project.volumes, server.volumes), config.volumes),
    placement: config.autoSpread
      ? server.placement_group !== null
      : areMeantBy([server.placement_group ?? []].flat(), config.placementGroup),
    labels:
      isDeepStrictEqual(labels, labelsIn(config.serverLabel)) &&
      (!config.clusterId || cluster === config.clusterId),
    addresses: hasAddresses(evidence, server),
    keys: hasKeys(evidence),
    login: letsRancherIn(evidence),
    'user data': hasUserData(evidence),
  };
  return Object.keys(agreements).filter((aspect) => !agreements[aspect]);
}
