import type { Distribution } from '../model/distribution';
import type { MachinePool } from '../model/spec';

// Pools store these texts, and any change to one would replace their nodes. A new text needs a new format beside it.

export interface AddressSource {
  distribution: Distribution;
  /** The range of the cluster's network, such as 10.0.0.0/16. */
  range: string;
  /** Whether the API's certificate is to name the public address. `$1` asks the caller. Absent in format 1. */
  san?: string;
}

const MARK = '# ui-driver-hetzner: private node address, format ';
const STORED_SOURCE = new RegExp(
  `${MARK}[12][^]{0,80}?range=([\\d./]+) distribution=(rke2|k3s) (?:san=(true|false) )?`,
);

/** Waits for the server's address in `$range`, and leaves its interface in `$2` and the address in `$4`. */
export const AWAIT_ADDRESS = `while line=$(ip -4 -oneline address show up to "$range" | head -n 1); [ -z "$line" ]; do
    seconds=$((seconds - 1))
    [ "$seconds" -gt 0 ] || { echo "This server has no address in $range." >&2; exit 1; }
    sleep 1
  done
  set -f; set -- $line`;

const NAME_PUBLIC_ADDRESS = `
    public=$(ip -4 -oneline address show up scope global | sed 's/.* inet //; s/[/ ].*//' |
      grep -Ev '^(10|172[.](1[6-9]|2[0-9]|3[01])|192[.]168|169[.]254)[.]' | head -n 1)
    if [ "$san" = true ] && [ -n "$public" ]; then printf 'tls-san+: [%s]\\n' "$public"; fi`;

/** Sets `node-ip`. Without a private address it fails, and so keeps the server from joining. */
export function addressScript({ distribution, range, san }: AddressSource): string {
  return `${MARK}${san ? 2 : 1}
(
  range=${range} distribution=${distribution} ${san ? `san=${san} ` : ''}seconds=120
  ${AWAIT_ADDRESS}
  folder=/etc/rancher/$distribution/config.yaml.d
  mkdir -p "$folder" && {
    printf 'node-ip: %s\\nnode-external-ip: []\\n' "\${4%/*}"
    if [ "$distribution" = k3s ]; then printf 'flannel-iface: %s\\n' "$2"; fi${san ? NAME_PUBLIC_ADDRESS : ''}
  } > "$folder/90-private-address.yaml"
) || exit 1
`;
}

/** For a new pool. RKE2's agent passes over `tls-san`, but K3s's does not start with it. */
export function newestSourceFor({ distribution, range }: AddressSource, pool: MachinePool): AddressSource {
  const isServer = Boolean(pool.etcdRole || pool.controlPlaneRole);
  return { distribution, range, san: String(isServer || distribution === 'rke2') };
}

/** What a text's marked script was made from. It may have been changed since. */
export function sourceIn(text: string): AddressSource | undefined {
  const [, range, distribution, san] = STORED_SOURCE.exec(text) ?? [];
  return range ? { range, distribution: distribution as Distribution, ...(san && { san }) } : undefined;
}
