import { addressingOf } from '../driver/addressing';
import { isCertainlyWithin } from '../driver/compatibility';
import { listOf } from '../driver/config';
import { QUIRKS } from '../driver/fields';
import { networksOf } from '../hetzner/lookup';
import { error, warning, type Problems, type Subject } from './problem';

/** Whether the node has an address, whether Rancher can get there, and whether the node can get out. */
export function* checkAddresses({ config, catalogue, driver, engine }: Subject): Problems {
  const { publicIpv4, hasPublicAddress, usesPrivateAddress } = addressingOf(config);
  const hasNetwork = listOf(config, 'networks').length > 0;

  if (!usesPrivateAddress) {
    if (!hasPublicAddress) {
      const message =
        'Public IPv4 and IPv6 are both off, so nodes have no address. Allow one, or use a private network.';
      const repair = { label: 'Use the private address', patch: { usePrivateNetwork: true } };
      yield error('address-none', 'disablePublicIpv4', message, hasNetwork ? repair : undefined);
    } else if (!publicIpv4) {
      const message =
        'Without public IPv4, Rancher and the nodes must reach each other over IPv6. Make sure that they can.';
      yield warning('address-ipv6-only', 'disablePublicIpv4', message);
    }
    return;
  }

  if (!hasNetwork) {
    const effect = isCertainlyWithin(driver, QUIRKS.hangsWithoutNetwork)
      ? 'waits for ever'
      : 'cannot create nodes';
    const message = `Nodes are to use a private address, but no network is chosen, so the driver ${effect}. Pick a network.`;
    yield error('private-network-missing', 'networks', message);
    return;
  }
  if (engine === 'rke1') {
    const message =
      'Rancher will connect by SSH to the private address. Make sure that Rancher can reach that network.';
    yield warning('private-ssh', 'usePrivateNetwork', message);
  }
  if (!hasPublicAddress && !networksOf(config, catalogue).some((network) => network.hasDefaultRoute)) {
    const message =
      'Nodes without a public address need a way out to install anything. Give the network a route for 0.0.0.0/0 to a NAT gateway.';
    yield warning('private-no-way-out', 'networks', message);
  }
}
