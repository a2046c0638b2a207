import { quote } from 'shlex';
import { toYaml } from '../../core/facts';
import {
  tokenSecretOf,
  type Cluster,
  type NewFirewall,
  type NewNetwork,
  type Preparation,
  type Recipe,
} from '../../core/planning';

// The commands that a person runs before applying a cluster.

const TOKEN_VARIABLE = 'CONTROLLER_TOKEN';
/** YAML has to quote it, so the token that takes its place is quoted too. */
const TOKEN_PLACE = '@TOKEN@';

function hcloud(noun: string, verb: string, options: string[][], ...rest: string[]): string {
  const words = [...options.flatMap(([name, value = '']) => [`--${name}`, value]), ...rest];
  return `hcloud ${noun} ${verb} ${words.map(quote).join(' ')}`;
}

function identityOf({ name, labels }: NewNetwork | NewFirewall): string[][] {
  return [['name', name], ...Object.entries(labels).map((label) => ['label', label.join('=')])];
}

function networkCommands(network: NewNetwork): string[] {
  const [{ type, network_zone: zone, ip_range: range }] = network.subnets;
  const subnet = Object.entries({ type, 'network-zone': zone, 'ip-range': range });
  return [
    hcloud('network', 'create', [...identityOf(network), ['ip-range', network.ip_range]]),
    hcloud('network', 'add-subnet', subnet, network.name),
  ];
}

function firewallCommands(firewall: NewFirewall): string[] {
  const rules = firewall.rules.map(({ direction, protocol, port, source_ips: sources, description }) =>
    Object.entries({ direction, protocol, port, 'source-ips': sources.join(), description }),
  );
  return [
    hcloud('firewall', 'create', identityOf(firewall)),
    ...rules.map((rule) => hcloud('firewall', 'add-rule', rule, firewall.name)),
  ];
}

export function hetznerStep({ network, firewall }: Preparation): string | undefined {
  const lacking = [network && `network ${network.name}`, firewall && `firewall ${firewall.name}`];
  if (!network && !firewall) return undefined;
  return [
    `The project has no ${lacking.filter(Boolean).join(' and no ')}. The cluster fails \`check\` until you run:\n`,
    ...(network ? networkCommands(network) : []),
    ...(firewall ? firewallCommands(firewall) : []),
  ].join('\n');
}

/** `printf` is part of the shell, so the token is in no file and in no list of processes. */
export function secretStep(cluster: Cluster, recipe: Recipe | undefined): string | undefined {
  if (!recipe?.controller) return undefined;
  const [before = '', ...after] = toYaml(tokenSecretOf(recipe, cluster, TOKEN_PLACE)).split(TOKEN_PLACE);
  const words = [quote(before), `"\${${TOKEN_VARIABLE}:?}"`, quote(after.join(TOKEN_PLACE))];
  return [
    `The cloud controller of ${cluster.name} needs a Read & Write token. Put it in ${TOKEN_VARIABLE}, and run this against Rancher's local cluster first:\n`,
    `printf %s ${words.join('')} | kubectl create -f -`,
  ].join('\n');
}
