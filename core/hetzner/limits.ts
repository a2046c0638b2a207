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
