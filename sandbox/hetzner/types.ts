// Wire shapes, kept apart from the client's so that a mistake there cannot hide in the fake too.
// Enumerations are plain strings, because tests plant values that Hetzner might add one day.

export interface Deprecation {
  announced: string;
  unavailable_after: string;
}

export interface Amount {
  net: string;
  gross: string;
}

export interface Price {
  location: string;
  price_hourly: Amount;
  price_monthly: Amount;
}

export interface PriceWithTraffic extends Price {
  included_traffic: number;
  price_per_tb_traffic: Amount;
}

export interface Named {
  id: number;
  name: string;
}

export interface Owned extends Named {
  labels: Record<string, string>;
  created: string;
}

interface Protected {
  protection: { delete: boolean };
}

export interface Location extends Named {
  description: string;
  country: string;
  city: string;
  latitude: number;
  longitude: number;
  network_zone: string;
}

export interface ServerType extends Named {
  description: string;
  cores: number;
  memory: number;
  disk: number;
  storage_type: string;
  cpu_type: string;
  category: string;
  architecture: string;
  deprecation: Deprecation | null;
  prices: PriceWithTraffic[];
  locations: (Named & { deprecation: Deprecation | null; recommended: boolean; available: boolean })[];
}

export interface Image extends Omit<Owned, 'name'>, Protected {
  name: string | null;
  type: string;
  status: string;
  description: string;
  image_size: number | null;
  disk_size: number;
  created_from: Named | null;
  bound_to: number | null;
  os_flavor: string;
  os_version: string | null;
  rapid_deploy: boolean;
  deleted: string | null;
  architecture: string;
  deprecation: Deprecation | null;
}

export interface Network extends Owned, Protected {
  ip_range: string;
  subnets: { type: string; ip_range: string; network_zone: string; gateway: string }[];
  routes: { destination: string; gateway: string }[];
  servers: number[];
  load_balancers: number[];
  expose_routes_to_vswitch: boolean;
}

export interface FirewallRule {
  direction: string;
  protocol: string;
  port: string | null;
  source_ips: string[];
  destination_ips: string[];
}

export interface Firewall extends Owned {
  rules: FirewallRule[];
  applied_to: { type: string; server?: { id: number }; label_selector?: { selector: string } }[];
}

export interface SshKey extends Owned {
  fingerprint: string;
  public_key: string;
}

export interface PlacementGroup extends Owned {
  type: string;
  servers: number[];
}

export interface Volume extends Owned, Protected {
  location: Location;
  size: number;
  linux_device: string;
  status: string;
  format: string | null;
  server: number | null;
  assignee: { id: number; type: string } | null;
}

export interface PrimaryIp extends Owned, Protected {
  location: Location;
  type: string;
  ip: string;
  blocked: boolean;
  dns_ptr: { ip: string; dns_ptr: string }[];
  auto_delete: boolean;
  assignee_type: string;
  assignee_id: number | null;
}

export interface Server extends Owned {
  status: string;
  server_type: ServerType;
  location: Location;
  public_net: {
    ipv4: { ip: string; [unused: string]: unknown } | null;
    ipv6: { ip: string; [unused: string]: unknown } | null;
    firewalls: { id: number; status: string }[];
    [unused: string]: unknown;
  };
  private_net: { network: number; ip: string }[];
  [unused: string]: unknown;
}

export interface ServerTarget {
  type: string;
  server: { id: number; ip: string };
  health_status: { listen_port: number; status: string }[];
  use_private_ip: boolean;
}

export interface SelectorTarget {
  type: string;
  label_selector: { selector: string };
  use_private_ip: boolean;
  targets: ServerTarget[];
}

export interface LoadBalancer extends Owned, Protected {
  location: Location;
  private_net: { network: number; ip: string }[];
  targets: (SelectorTarget | ServerTarget)[];
  [unused: string]: unknown;
}

export interface Pricing {
  currency: string;
  vat_rate: string;
  primary_ips: { type: string; prices: Price[] }[];
  server_types: (Named & { prices: PriceWithTraffic[] })[];
  [unused: string]: unknown;
}

export interface Action {
  id: number;
  command: string;
  status: string;
  progress: number;
  started: string;
  finished: string | null;
  resources: { id: number; type: string }[];
  error: { code: string; message: string } | null;
}

/** Keyed by the path under `/v1/`. */
export interface Lists {
  locations: Location[];
  server_types: ServerType[];
  images: Image[];
  networks: Network[];
  firewalls: Firewall[];
  ssh_keys: SshKey[];
  placement_groups: PlacementGroup[];
  load_balancers: LoadBalancer[];
  volumes: Volume[];
  primary_ips: PrimaryIp[];
  servers: Server[];
  actions: Action[];
}

/** All that one token can see. */
export interface Project extends Lists {
  pricing: Pricing;
}
