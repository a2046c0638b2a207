/**
 * Hetzner's OpenAPI document states the size of the user data. The counts are only reported: other projects quote
 * them from these pages of Hetzner's manual.
 */
export const LIMITS = {
  // https://docs.hetzner.com/networking/networks/overview/
  networksPerServer: 3,
  // https://docs.hetzner.com/cloud/firewalls/overview/#limits
  firewallsPerServer: 5,
  // https://docs.hetzner.com/cloud/placement-groups/overview#limits
  serversPerPlacementGroup: 10,
  // https://docs.hetzner.com/networking/networks/overview/
  resourcesPerNetwork: 100,
  // https://docs.hetzner.cloud/reference/cloud#tag/servers/create_server
  userDataBytes: 32 * 1024,
};

export const SMALLEST_BALANCER = 'lb11';
const LARGEST_BALANCER = 'lb31';

/** The most targets of each type of load balancer, smallest first. They are here so that a check needs no token. */
export const BALANCER_TARGETS = new Map([
  [SMALLEST_BALANCER, 25],
  ['lb21', 75],
  [LARGEST_BALANCER, 150],
]);

export function balancerTypeFor(targets: number): string {
  return [...BALANCER_TARGETS].find(([, most]) => targets <= most)?.[0] ?? LARGEST_BALANCER;
}
