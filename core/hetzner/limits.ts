export const LIMITS = {
  networksPerServer: 3,
  firewallsPerServer: 5,
  serversPerPlacementGroup: 10,
  resourcesPerNetwork: 100,
  userDataBytes: 32 * 1024,
};
