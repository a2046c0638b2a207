import type { Command } from 'commander';
import { driverOfRelease, listOf, RECOMMENDED_RELEASE, textOf } from '../../core/facts';
import {
  ALIAS_REQUIREMENT,
  asWritten,
  catalogueWith,
  newCluster,
  plan,
  secretNameOf,
  type Cluster,
  type Preparation,
  type Wishes,
} from '../../core/planning';
import { isError, worldOf } from '../audit/audit';
import { liveCatalogue } from '../audit/catalogue';
import { notesOf } from '../cluster/findings';
import { manifestsOf } from '../cluster/manifests';
import {
  cniOption,
  countFrom,
  credentialOption,
  kubernetesVersionOption,
  matching,
  networkRangeOption,
  parseName,
  parseRanges,
  publicAddressesOption,
} from '../cluster/options';
import { hetznerStep, secretStep } from '../cluster/steps';
import { DEFAULT_CNI, requireAnswers, wishesOf, type ClusterOptions } from '../cluster/wishes';
import { EXIT, InputError } from '../errors';
import { RANCHER_NAMESPACE } from '../input/stored';
import { print, printable } from '../terminal';
import { examples } from './options';

const parseLabel = matching(
  /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/,
  'Use up to 63 lower-case letters, digits and inner hyphens.',
);

const HELP = `
It reads the project of HCLOUD_TOKEN and changes nothing. Exits with 0 if the
manifests pass \`check\`, with 1 if they do not yet, and with 2 if an argument is
unusable or Hetzner cannot be read.
`;

export function addCluster(program: Command): void {
  program
    .command('cluster')
    .description('print the manifests of a new RKE2 or K3s cluster')
    .argument('<name>', "the cluster's name", parseLabel)
    .addOption(kubernetesVersionOption('one that your Rancher offers').makeOptionMandatory())
    .addOption(credentialOption("the Hetzner cloud credential's id in Rancher").makeOptionMandatory())
    .requiredOption('--location <name>', "Hetzner's location, such as fsn1", parseName)
    .option('--network <name>', "name or id (default: the cluster's name)", parseName)
    .option('--firewall <name>', "name or id (default: the cluster's name)", parseName)
    .option('--cloud-controller', "install Hetzner's cloud controller and its driver for volumes")
    .option('--ingress', 'put a load balancer in front of the ingress controller')
    .option('--control-planes <count>', 'nodes with etcd and the control plane', countFrom(1), 3)
    .option(
      '--workers <count>',
      'worker nodes; with 0, the control plane runs the workloads',
      countFrom(0),
      2,
    )
    .option('--control-plane-type <type>', 'server type (default: the cheapest that fits)', parseName)
    .option('--worker-type <type>', 'server type (default: the cheapest that fits)', parseName)
    .option('--image <image>', 'name or id (default: a recent Ubuntu LTS)', parseName)
    .option('--namespace <name>', "Rancher's workspace", parseLabel, RANCHER_NAMESPACE)
    .addOption(cniOption(`RKE2's network plugin (default: ${DEFAULT_CNI})`))
    .option('--admin-addresses <list>', 'those that a new firewall admits to SSH and the API', parseRanges)
    .addOption(networkRangeOption("the network's range, if it is new or there is no token"))
    .addOption(publicAddressesOption())
    .addHelpText(
      'after',
      HELP +
        examples(
          'cluster shop --kubernetes-version v1.34.10+rke2r1 --credential cc-abcde --location fsn1 > shop.yaml',
        ),
    )
    .action(printCluster);
}

function* summaryOf({ pools }: Cluster, missing: Preparation, wishes: Wishes): Iterable<string> {
  for (const { spec, config = {} } of pools) {
    const { name, quantity } = spec;
    const parts = [
      `${quantity} x ${textOf(config, 'serverType')} in ${wishes.location}`,
      `image ${textOf(config, 'image') || textOf(config, 'imageId')}`,
      ...listOf(config, 'networks').map((network) => `network ${network}`),
      ...listOf(config, 'firewalls').map((firewall) => `firewall ${firewall}`),
    ];
    yield `Pool ${name}: ${parts.join(', ')}.`;
  }
  if (wishes.administrators.length && !missing.firewall)
    yield '--admin-addresses is unused: no firewall is to be created.';
  if (wishes.privateAddresses) yield `${ALIAS_REQUIREMENT} Without those, use --public-addresses.`;
}

async function printCluster(name: string, options: ClusterOptions): Promise<void> {
  const wishes = wishesOf(name, options);
  const { catalogue, failed, notes } = await liveCatalogue();
  if (failed) throw new InputError(`Hetzner cannot be read, so nothing was printed. ${notes.join(' ')}`);
  requireAnswers(wishes, catalogue);

  const { page, network, missing } = newCluster(wishes, catalogue, Date.now());
  if (wishes.privateAddresses && !network) {
    throw new InputError(
      `The project has no network ${wishes.network ?? name}. Name one that it has with --network.`,
    );
  }
  const { privateAddresses, controller, ingress } = wishes;
  const recipe = {
    choices: { privateAddresses, controller, ingress },
    network,
    secretName: secretNameOf(name),
  };
  const world = worldOf(driverOfRelease(RECOMMENDED_RELEASE), catalogueWith(missing, catalogue));
  const planned = plan<Cluster>(undefined, { page, recipe, edits: {} }, world);
  const cluster = asWritten(planned);
  const findings = notesOf(planned);
  await print(manifestsOf(cluster));

  const problems = findings.map(({ severity, text }) => `${severity}: ${text}`);
  for (const line of [...summaryOf(cluster, missing, wishes), ...notes, ...problems])
    console.error(printable(line));
  const creation = hetznerStep(missing);
  for (const step of [creation, secretStep(cluster, planned.recipe)]) if (step) console.error(`\n${step}`);
  process.exitCode = creation || findings.some(isError) ? EXIT.problems : EXIT.ok;
}
