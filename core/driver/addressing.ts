import { isOn, type Config } from './config';

export interface Addressing {
  publicIpv4: boolean;
  publicIpv6: boolean;
  hasPublicAddress: boolean;
  /** The private address is the node's address, which is also where RKE1 connects. */
  usesPrivateAddress: boolean;
}

/** `disablePublic` switches on all three of the other network switches. */
export function addressingOf(config: Config): Addressing {
  const privateOnly = isOn(config, 'disablePublic');
  const publicIpv4 = !privateOnly && !isOn(config, 'disablePublicIpv4');
  const publicIpv6 = !privateOnly && !isOn(config, 'disablePublicIpv6');
  return {
    publicIpv4,
    publicIpv6,
    hasPublicAddress: publicIpv4 || publicIpv6,
    usesPrivateAddress: privateOnly || isOn(config, 'usePrivateNetwork'),
  };
}
