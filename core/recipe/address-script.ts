import type { Distribution } from '../model/distribution';

export interface AddressSource {
  distribution: Distribution;
  /** The range of the cluster's network, such as 10.0.0.0/16. */
  range: string;
}

const MARK = '# ui-driver-hetzner: private node address, format 1';

/**
 * Sets `node-ip`, and stops cloud-init before Rancher's script if there is no private address.
 * Pools store this text, and any change to it would replace their nodes. A new text needs a new format beside it.
 */
export function addressScript({ distribution, range }: AddressSource): string {
  return `${MARK}
(
  range=${range} distribution=${distribution} seconds=120
  while line=$(ip -4 -oneline address show up to "$range" | head -n 1); [ -z "$line" ]; do
    seconds=$((seconds - 1))
    [ "$seconds" -gt 0 ] || { echo "This server has no address in $range." >&2; exit 1; }
    sleep 1
  done
  set -f; set -- $line
  folder=/etc/rancher/$distribution/config.yaml.d
  mkdir -p "$folder" && {
    printf 'node-ip: %s\\nnode-external-ip: []\\n' "\${4%/*}"
    if [ "$distribution" = k3s ]; then printf 'flannel-iface: %s\\n' "$2"; fi
  } > "$folder/90-private-address.yaml"
) || exit 1
`;
}

/** What a text's marked script was made from. It may have been changed since. */
export function sourceIn(text: string): AddressSource | undefined {
  const [, marked = ''] = text.split(MARK, 2);
  const [, range, distribution] = /range=([\d./]+) distribution=(rke2|k3s) /.exec(marked) ?? [];
  return range ? { range, distribution: distribution as Distribution } : undefined;
}
