import { IPv4 } from 'ipaddr.js';
import { AWAIT_ADDRESS } from './address-script';

// Pools store this text, and any change to it would replace their nodes. A new text needs a new format beside it.

const MARK = '# ui-driver-hetzner: way out through the network, format 1';
const STORED_RANGE = new RegExp(`${MARK}[^]{0,80}?range=([\\d./]+) `);

/** Hetzner routes through a network's first address, whichever server is the gateway. */
function routerOf(range: string): string {
  const [a, b, c, last = 0] = IPv4.networkAddressFromCIDR(range).octets;
  return [a, b, c, last + 1].join('.');
}

/**
 * Gives a server without a public address a default route and Hetzner's resolvers. Each image manages its network in
 * another way, and any of them may drop a foreign route, so a small service keeps putting it back.
 */
export function routeScript(range: string): string {
  return `${MARK}
(
  range=${range} router=${routerOf(range)} seconds=120
  ${AWAIT_ADDRESS}
  route="ip route replace default via $router dev $2 onlink"
  $route || exit 1
  rm -f /etc/resolv.conf
  printf 'nameserver %s\\n' 185.12.64.1 185.12.64.2 > /etc/resolv.conf
  mkdir -p /etc/systemd/system
  printf '%s\\n' '[Unit]' 'Description=Default route through the private network' \\
    '[Service]' "ExecStart=/bin/sh -c 'while :; do $route; sleep 5; done'" \\
    '[Install]' 'WantedBy=multi-user.target' > /etc/systemd/system/private-route.service
  systemctl enable --now --no-block private-route.service || :
) || exit 1
`;
}

/** The range that a text's marked script was made from. It may have been changed since. */
export function routeRangeIn(text: string): string | undefined {
  const [, range = ''] = STORED_RANGE.exec(text) ?? [];
  return range && IPv4.isValidCIDRFourPartDecimal(range) ? range : undefined;
}
