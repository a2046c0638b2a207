/** What the forms need from Hetzner's replies. Ids are text, as in a config. */
export interface Resource {
  id: string;
  name: string;
}

export interface Location extends Resource {
  city: string;
  country: string;
  zone: string;
}

/** A server type in one location. */
export interface Offer {
  location: string;
  inStock: boolean;
  /** Milliseconds since 1970 after which it cannot be ordered. */
  endsAt?: number;
  /** Before VAT, in the account's currency. */
  monthlyPrice?: number;
}

export interface ServerType extends Resource {
  cores: number;
  memoryGb: number;
  diskGb: number;
  architecture: string;
  dedicated: boolean;
  offers: Offer[];
}

/** Snapshots and backups have an empty name. */
export interface Image extends Resource {
  type: string;
  description: string;
  architecture: string;
  diskGb: number;
  available: boolean;
  osFlavor: string;
  osVersion: string;
  endsAt?: number;
}

export interface Network extends Resource {
  labels: Record<string, unknown>;
  range: string;
  /** The ranges from which servers get their addresses. */
  subnets: string[];
  zones: string[];
  hasDefaultRoute: boolean;
  attachedCount: number;
}

export interface FirewallRule {
  protocol: string;
  firstPort: number;
  lastPort: number;
  /** The sources of an inbound rule, or the destinations of an outbound one. */
  peers: string[];
}

export interface Firewall extends Resource {
  labels: Record<string, unknown>;
  inbound: FirewallRule[];
  /** With none, all outbound traffic passes. */
  outbound: FirewallRule[];
  selectors: string[];
  /** The servers that it was given to, not counting those that it selects. */
  serverCount: number;
}

export interface SshKey extends Resource {
  publicKey: string;
}

export interface PlacementGroup extends Resource {
  serverIds: string[];
  /** Its servers, where those have been read too. */
  members?: { name: string; labels: ReadonlyMap<string, string> }[];
  /** A driver marks the group that it made for `autoSpread` with a label. */
  labels: Record<string, unknown>;
}

export interface LoadBalancer extends Resource {
  zone: string;
  networkIds: string[];
  targets: { selector: string; usesPrivateIp: boolean }[];
}

/** Something that one server in one location can hold. */
export interface Attachment extends Resource {
  location: string;
  inUse: boolean;
}

export interface Volume extends Attachment {
  sizeGb: number;
}

export interface PrimaryIp extends Attachment {
  ip: string;
  family: string;
}

export type Prices = Pick<Offer, 'location' | 'monthlyPrice'>[];

export interface Pricing {
  currency: string;
  ipv4: Prices;
  /** Also some that are no longer listed as types. */
  serverTypes: { name: string; prices: Prices }[];
  balancerTypes: { name: string; prices: Prices }[];
  /** For a gigabyte and a month. */
  volume?: number;
}

export interface Lists {
  locations: Location[];
  serverTypes: ServerType[];
  systemImages: Image[];
  pricing: Pricing;
  networks: Network[];
  firewalls: Firewall[];
  sshKeys: SshKey[];
  placementGroups: PlacementGroup[];
  /** Snapshots, backups and apps. Apart from the system images, so that a thousand of them delay nothing. */
  otherImages: Image[];
  loadBalancers: LoadBalancer[];
  volumes: Volume[];
  primaryIps: PrimaryIp[];
}

export type ListName = keyof Lists;

/** A list that is absent is unknown, which is not the same as empty. */
export type Catalogue = Partial<Lists>;
