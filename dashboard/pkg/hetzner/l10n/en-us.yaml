cluster:
  provider:
    hetzner: Hetzner Cloud
