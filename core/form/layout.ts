import { CHOICES, type ChoiceSource } from './choices';
import type { SectionId } from './view';

/** A control's kind follows from the field's type in the schema, and from whether it has choices. */
export interface ControlSpec {
  key: string;
  label: string;
  help?: string;
  placeholder?: string;
  choices?: ChoiceSource;
  /** The label of the empty choice. */
  none?: string;
  required?: boolean;
  wide?: boolean;
  code?: boolean;
  /** Shown only where it is stored, so that it can be repaired. */
  legacy?: boolean;
  /** Other keys whose problems show beside this control. */
  covers?: string[];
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
      { key: 'serverLocation', label: 'Location', choices: CHOICES.locations, required: true, wide: true },
      { key: 'serverType', label: 'Server Type', choices: CHOICES.serverTypes, required: true, wide: true },
      {
        key: 'image',
        label: 'Image',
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
      { key: 'networks', label: 'Networks', choices: CHOICES.networks },
      {
        key: 'usePrivateNetwork',
        label: 'Use the private address as the node address',
        help: 'Otherwise networks are only attached.',
      },
      { key: 'firewalls', label: 'Firewalls', choices: CHOICES.firewalls },
      { key: 'additionalKey', label: 'SSH Keys', choices: CHOICES.sshKeys, placeholder: 'Whole public key' },
      { key: 'placementGroup', label: 'Placement Group', choices: CHOICES.placementGroups, none: 'None' },
      {
        key: 'autoSpread',
        label: 'Spread automatically',
        help: 'The driver keeps one placement group for the whole project.',
      },
    ],
  },
  {
    id: 'cloudInit',
    title: 'Cloud-init',
    detail: 'User data that runs on first boot',
    controls: [{ key: 'userData', label: 'User Data', placeholder: '#cloud-config', code: true, wide: true }],
  },
  {
    id: 'labels',
    title: 'Server Labels',
    detail: "Hetzner's load balancers and firewalls select servers by these",
    controls: [
      {
        key: 'serverLabel',
        label: 'Labels for the Servers',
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
        label: 'Private network only',
        help: 'No public addresses. The private address is the node address.',
        wide: true,
      },
      { key: 'disablePublicIpv4', label: 'No public IPv4' },
      { key: 'disablePublicIpv6', label: 'No public IPv6' },
      {
        key: 'primaryIpv4',
        label: 'Primary IPv4',
        help: ONE_NODE,
        choices: CHOICES.primaryIpv4,
        none: 'A new one',
      },
      {
        key: 'primaryIpv6',
        label: 'Primary IPv6',
        help: ONE_NODE,
        choices: CHOICES.primaryIpv6,
        none: 'A new one',
      },
      { key: 'volumes', label: 'Volumes', help: ONE_NODE, choices: CHOICES.volumes },
      {
        key: 'keyLabel',
        label: 'Key Labels',
        help: 'For the SSH keys that the driver uploads.',
        placeholder: 'key=value',
      },
      { key: 'sshUser', label: 'SSH User', help: 'The image or cloud-init must provide it.' },
      { key: 'sshPort', label: 'SSH Port' },
      { key: 'waitOnPolling', label: 'Polling Interval', help: 'Seconds between status requests.' },
      {
        key: 'waitForRunningTimeout',
        label: 'Start Timeout',
        help: 'Seconds to wait for a server; 0 is no limit.',
      },
      { key: 'waitOnError', label: 'Pause After an Error', help: "Seconds; spares Hetzner's rate limit." },
      {
        key: 'imageArch',
        label: 'Image Architecture',
        choices: CHOICES.architectures,
        none: 'As the server type',
      },
      { key: 'existingKeyId', label: 'Existing Key ID', legacy: true },
      { key: 'existingKeyPath', label: 'Existing Key Path', legacy: true },
      { key: 'userDataFile', label: 'User Data File', legacy: true },
      { key: 'userDataFromFile', label: 'Read the user data from a file', legacy: true },
      { key: 'disablePublic4', label: 'No public IPv4 (old flag)', legacy: true },
      { key: 'disablePublic6', label: 'No public IPv6 (old flag)', legacy: true },
      { key: 'onError', label: 'Pause After an Error (old flag)', legacy: true },
    ],
  },
];
