cluster:
  provider:
    hetzner: Hetzner Cloud
  providerDescription:
    hetzner: Cloud servers, with a private network and a firewall
