import type { Key } from '../driver/fields';
import { CHOICES, type ChoiceSource } from './choices';
import type { SectionId } from './form-view';

/** A control's kind follows from the field's type in the schema, and from whether it has choices. */
export interface ControlSpec {
  key: Key;
  help?: string;
  placeholder?: string;
  choices?: ChoiceSource;
  /** The label of the empty choice. */
  none?: string;
  /** Left empty, it is an error. */
  required?: boolean;
  wide?: boolean;
  /** The driver creates what the list lacks. */
  takesNewName?: boolean;
  /** In place of `help` in a pool. */
  poolHelp?: string;
  /** Shown only where it is stored, so that it can be repaired. */
  legacy?: boolean;
  /** Other keys whose problems show beside this control. */
  covers?: Key[];
}

export interface SectionSpec {
  id: SectionId;
  title: string;
  detail: string;
  controls: ControlSpec[];
}

const ONE_NODE = 'For a single node only.';

export const LAYOUT: readonly SectionSpec[] = [
  {
    id: 'server',
    title: 'Server',
    detail: 'Where the nodes run, and on what',
    controls: [
      { key: 'serverLocation', choices: CHOICES.locations, wide: true },
      { key: 'serverType', choices: CHOICES.serverTypes, required: true, wide: true },
      {
        key: 'image',
        choices: CHOICES.images,
        required: true,
        wide: true,
        covers: ['imageId'],
      },
    ],
  },
  {
    id: 'access',
    title: 'Network and Access',
    detail: 'Networks, firewalls, SSH keys and placement',
    controls: [
      { key: 'networks', choices: CHOICES.networks },
      {
        key: 'usePrivateNetwork',
        help: 'Otherwise networks are only attached.',
        poolHelp: 'Rancher uses it for SSH. Between nodes it changes nothing.',
      },
      { key: 'firewalls', choices: CHOICES.firewalls },
      { key: 'createFirewall', help: 'One for the cluster, in place of those above.' },
      {
        key: 'autoCreateFirewallRules',
        help: 'Opens 22, 6443 and the node ports to all, but not 80 or 443.',
      },
      { key: 'firewallName' },
      { key: 'clusterId', help: 'The same in all pools that share the firewall.' },
      { key: 'existingSshKey', choices: CHOICES.sshKeyIds, none: 'None' },
      { key: 'additionalKey', choices: CHOICES.sshKeys, placeholder: 'Whole public key' },
      {
        key: 'placementGroup',
        choices: CHOICES.placementGroups,
        none: 'None',
        takesNewName: true,
        help: 'Type a name to have the driver create a group.',
      },
      {
        key: 'autoSpread',
        help: 'The driver keeps one placement group for the whole project.',
      },
    ],
  },
  {
    id: 'cloudInit',
    title: 'Cloud-init',
    detail: 'User data that runs on first boot',
    controls: [
      { key: 'userData', placeholder: '#cloud-config', wide: true },
      { key: 'additionalUserData', help: 'A YAML mapping that the driver merges in.', wide: true },
    ],
  },
  {
    id: 'labels',
    title: 'Server Labels',
    detail: "Hetzner's load balancers and firewalls select servers by these",
    controls: [
      {
        key: 'serverLabel',
        help: 'These do not reach the Kubernetes nodes.',
        placeholder: 'key=value',
        wide: true,
      },
    ],
  },
  {
    id: 'advanced',
    title: 'Advanced',
    detail: 'Public addresses, SSH, volumes and waits',
    controls: [
      {
        key: 'disablePublic',
        help: 'No public addresses. Nodes need a way out through the network.',
        wide: true,
      },
      { key: 'disablePublicIpv4' },
      { key: 'disablePublicIpv6' },
      {
        key: 'primaryIpv4',
        help: ONE_NODE,
        choices: CHOICES.primaryIpv4,
        none: 'A new one',
      },
      {
        key: 'primaryIpv6',
        help: ONE_NODE,
        choices: CHOICES.primaryIpv6,
        none: 'A new one',
      },
      { key: 'volumes', help: ONE_NODE, choices: CHOICES.volumes },
      {
        key: 'keyLabel',
        help: 'For the SSH keys that the driver uploads.',
        placeholder: 'key=value',
      },
      { key: 'sshUser', help: 'The image or cloud-init must provide it.' },
      { key: 'sshPort' },
      { key: 'waitOnPolling', help: 'Seconds between status requests.' },
      {
        key: 'waitForRunningTimeout',
        help: 'Seconds to wait for a server; 0 is no limit.',
      },
      { key: 'waitOnError', help: "Seconds; spares Hetzner's rate limit." },
      {
        key: 'imageArch',
        choices: CHOICES.architectures,
        none: 'As the server type',
      },
      { key: 'existingKeyId', legacy: true },
      { key: 'existingKeyPath', legacy: true },
      { key: 'userDataFile', legacy: true },
      { key: 'userDataFromFile', legacy: true },
      { key: 'disablePublic4', legacy: true },
      { key: 'disablePublic6', legacy: true },
      { key: 'onError', legacy: true },
    ],
  },
];

export function specOf(key: Key): ControlSpec | undefined {
  return LAYOUT.flatMap(({ controls }) => controls).find((each) => each.key === key);
}
