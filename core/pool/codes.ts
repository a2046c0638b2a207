/** What each problem code of a machine pool means. The form imports only its type. */
export const POOL_PROBLEM_CODES = {
  'driver-name': 'The NodeDriver object is not named `hetzner`, so RKE2 and K3s machines never find it.',
  'driver-display-name':
    "Rancher names the machine config type after the driver's binary. Under any name but `hetzner` there is no `HetznerConfig`.",
  'driver-foreign': "The installed driver's fields match no upstream release, so it is another binary.",
  'credential-annotation':
    'The NodeDriver lacks the annotation `privateCredentialFields: apiToken`, so no cloud credential can hold a token.',
  'credential-step':
    'The NodeDriver has `addCloudCredential: false`, so the cluster form asks for no credential.',
  'field-not-pinned':
    'The pool keeps the driver schema that it was created with, and Rancher drops every field outside it.',
  'pools-zone': "The cluster's pools are in different network zones, which no private network spans.",
  'pools-network': 'Two pools of the cluster have no network in common.',
  'pools-address': 'One pool uses private node addresses and another public ones.',
  'pools-placement': 'Several pools share a placement group, and together can grow past its 10 servers.',
  'range-overlap': "A network's range overlaps the cluster's pod or service range.",
  'controller-missing':
    'The cloud provider is external, but the additional manifest installs no cloud controller to clear the taint on new nodes.',
  'controller-hostname':
    'A hostname length limit can make node and server names differ, and the cloud controller matches them by name.',
  'endpoint-private':
    "The authorized cluster endpoint has no FQDN, so its kubeconfig lists the control plane's private addresses.",
  'autoscaler-capacity':
    'An autoscaled pool can be empty, and its capacity annotations are missing or describe another server type.',
};

export type PoolProblemCode = keyof typeof POOL_PROBLEM_CODES;
