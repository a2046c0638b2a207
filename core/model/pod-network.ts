import { array, number, objects, text, valueAt } from '../common/json';
import { portless, tcp, udp, type Port } from '../hetzner/firewall-rules';
import { cniOf, type Cni } from './distribution';
import {
  chartOfDistribution,
  describing,
  manifestOf,
  objectsIn,
  valuesOfChart,
  type ChartValues,
} from './manifest';
import { deliveredPathsOf } from './node-address';
import { settingValues, type ClusterSpec } from './spec';

// How a packet gets from a pod on one node to a pod on another, for each CNI and its mode.

interface Mode {
  /** `native` packets carry the pods' own addresses, so Hetzner's network has to route those. */
  transport: 'tunnel' | 'encrypted' | 'native';
  /** What arrives at the address that the CNI has picked. */
  ports: Port[];
  /** The bytes that a pod's MTU has to leave for that. Cilium subtracts them itself. */
  overhead: number;
}

interface Behaviour extends Mode {
  /** What the CNI's own parts take at the node address. */
  nodePorts?: Port[];
  /** The interfaces that it is told to use, as names or patterns. */
  interfaces?: string[];
  /** Where it can do kube-proxy's work: the setting for that, and those that name the API without a Service. */
  proxy?: { isOn: boolean; switch: string; hostPath: string; portPath: string };
}

export interface PodNetwork extends Behaviour, Pick<ChartValues, 'describe'> {
  cni: Cni;
  at(path: string): unknown;
}

type Read = PodNetwork['at'];

const NATIVE: Mode = { transport: 'native', ports: [], overhead: 0 };
const tunnel = (port: Port, overhead = 50): Mode => ({ transport: 'tunnel', ports: [port], overhead });
const encrypted = (port: Port, overhead: number): Mode => ({
  transport: 'encrypted',
  ports: [port],
  overhead,
});

function flannel(backend: unknown, vxlanPort: number, port?: number): Mode {
  if (backend === 'host-gw') return NATIVE;
  return text(backend).startsWith('wireguard')
    ? encrypted(udp(port || 51820), 80)
    : tunnel(udp(port || vxlanPort));
}

/** A pool of addresses that names no encapsulation gets the operator's default. */
export function calicoEncapsulationOf(at: Read): string {
  const [pool] = objects(at('installation.calicoNetwork.ipPools'));
  return pool ? text(pool.encapsulation) || 'IPIP' : text(at('installation.backend')) || 'VXLAN';
}

function calico(at: Read): Behaviour {
  const encapsulation = calicoEncapsulationOf(at);
  const plain =
    encapsulation === 'None'
      ? NATIVE
      : encapsulation.startsWith('IPIP')
        ? tunnel(portless('ipip'), 20)
        : tunnel(udp(4789));
  const mode = at('felixConfiguration.wireguardEnabled') === true ? encrypted(udp(51820), 60) : plain;
  const speaksBgp = at('installation.calicoNetwork.bgp') === 'Enabled';
  return {
    ...mode,
    ports: [...mode.ports, ...(speaksBgp ? [tcp(179)] : [])],
    nodePorts: [tcp(5473)],
    interfaces: [text(at('installation.calicoNetwork.nodeAddressAutodetectionV4.interface'))],
    proxy: {
      isOn: at('installation.calicoNetwork.linuxDataplane') === 'BPF',
      switch: 'installation.calicoNetwork.linuxDataplane: BPF',
      hostPath: 'kubernetesServiceEndpoint.host',
      portPath: 'kubernetesServiceEndpoint.port',
    },
  };
}

/** Charts before 1.14 have the one key `tunnel`. */
export function isCiliumNative(at: Read): boolean {
  return at('routingMode') === 'native' || at('tunnel') === 'disabled';
}

function cilium(at: Read): Behaviour {
  const isGeneve = [at('tunnelProtocol'), at('tunnel')].includes('geneve');
  const plain = isCiliumNative(at)
    ? NATIVE
    : tunnel(udp(number(at('tunnelPort')) || (isGeneve ? 6081 : 8472)), 0);
  const encryption = at('encryption.enabled') === true && (at('encryption.type') ?? 'ipsec');
  // IPsec runs between the nodes' own pod addresses, so it needs the same routes as the pods do.
  const ipsec =
    plain === NATIVE
      ? NATIVE
      : { ...encrypted(portless('esp'), 0), ports: [portless('esp'), ...plain.ports] };
  return {
    ...(encryption === 'wireguard' ? encrypted(udp(51871), 0) : encryption === 'ipsec' ? ipsec : plain),
    nodePorts: at('healthChecking') === false ? [] : [tcp(4240), portless('icmp')],
    proxy: {
      isOn: /^(true|strict)$/.test(String(at('kubeProxyReplacement'))),
      switch: 'kubeProxyReplacement: true',
      hostPath: 'k8sServiceHost',
      portPath: 'k8sServicePort',
    },
  };
}

const BEHAVIOURS: Record<Cni, (at: Read, spec: ClusterSpec) => Behaviour> = {
  calico,
  cilium,
  canal: (at) => ({
    ...flannel(at('flannel.backend'), 8472, number(at('flannel.backendPort'))),
    // Flannel tries the pattern only if it finds no interface of the name.
    interfaces: [text(at('flannel.iface')), text(at('flannel.regexIface'))],
  }),
  flannel: (at) => ({
    ...flannel(at('flannel.backend'), 4789, number(at('flannel.backendPort'))),
    interfaces: array(at('flannel.args')).map((each) => /^--iface[\w-]*=(.+)/.exec(text(each))?.[1] ?? ''),
  }),
  k3s: (_, spec) => flannel(settingValues(spec, 'flannel-backend')[0], 8472),
};

/** A cluster that switches its distribution's CNI off nearly always installs Cilium's own chart. */
function ownCiliumOf(spec: ClusterSpec): ChartValues | undefined {
  const manifest = manifestOf(spec);
  const chart = objectsIn(manifest).find(
    (each) => each.kind === 'HelmChart' && /(^|\/)cilium$/.test(text(valueAt(each, 'spec.chart'))),
  );
  return (
    chart && {
      values: valuesOfChart(manifest, chart),
      describe: describing("in the values of Cilium's HelmChart"),
    }
  );
}

/** Undefined where the CNI, or some of its values, come in a way that the cluster and these cloud-inits do not show. */
export function podNetworkOf(spec: ClusterSpec, userData: readonly string[]): PodNetwork | undefined {
  const bundled = cniOf(spec);
  const cni = bundled ?? 'cilium';
  const { values, describe } = (bundled ? chartOfDistribution(spec, `rke2-${cni}`) : ownCiliumOf(spec)) ?? {};
  const hasOtherValues =
    deliveredPathsOf(spec).some((path) =>
      /\/manifests\/.*/.exec(path)?.[0].includes(cni === 'k3s' ? 'flannel' : cni),
    ) || userData.some((each) => each.includes('HelmChartConfig') && each.includes(`rke2-${cni}`));
  if (!values || !describe || hasOtherValues) return undefined;
  const at: Read = (path) => valueAt(values, path);
  const behaviour = BEHAVIOURS[cni](at, spec);
  return { ...behaviour, interfaces: behaviour.interfaces?.filter(Boolean), cni, at, describe };
}
