import { startHetzner, TOKEN } from '../../../sandbox/hetzner';
import { checkObjects, cluster, nodeDriver, pool } from '../../cli/support/clusters';
import { asKubernetes, machineConfig } from '../../cli/support/fleet';
import { storedConfig, titleOf, type Result, type Trial } from './trials';
import { trialProject } from './world';

interface Problem {
  code: string;
  severity: string;
}

const ANNOTATIONS = {
  privateCredentialFields: 'apiToken',
  'nodedriver.cattle.io/file-to-field-aliases': 'userData:userData',
};

/** These errors are about what a node does after it has booted, which no driver shows. */
const AFTER_BOOT = ['user-data-exit', 'user-data-shell', 'user-data-runcmd', 'private-no-way-out'];

/** A warning is right for a node that comes up as the warning says, or whose fate depends on what no rule can see. */
const FORETOLD = {
  'type-low-stock': ['refused resource_unavailable'],
  // Hetzner then picks the location.
  'location-missing': [
    'resource_unavailable',
    'no_subnet_available',
    'primary_ip_location_mismatch',
    'invalid_input',
  ].map((code) => `refused ${code}`),
  // A stored template's own server may hold it, and is then deleted first.
  'attachment-single-node': ['refused volume_already_attached', 'refused primary_ip_assigned'],
  'user-data-path': ['refused'],
  'private-network-missing': ['other addresses'],
  'label-repeated': ['other labels'],
  'user-data-dropped': ['other user data'],
  'user-data-boolean': ['other user data'],
};

/** What `check` says of each trial. A pool is the only one of a cluster whose status shows no node yet. */
async function problemsByCheck(trials: Trial[], release: string): Promise<Problem[][]> {
  const objects = trials.flatMap((trial, at) => {
    const [name, config] = [`trial${at}`, storedConfig(trial, release)];
    return trial.engine === 'rke1'
      ? [asKubernetes({ name, hetznerConfig: config }, at)]
      : [{ ...cluster(name, [pool(name)]), status: { ready: false } }, machineConfig(name, config)];
  });
  const hetzner = await startHetzner({ project: trialProject() });
  const env = { HCLOUD_TOKEN: TOKEN, HCLOUD_ENDPOINT: hetzner.url };
  const { templates, clusters } = await checkObjects(
    [...objects, nodeDriver({ annotations: ANNOTATIONS })],
    ['--driver', release],
    env,
  ).finally(hetzner.close);

  return trials.map(({ engine }, at) => {
    const isIt = ({ name }) => name === `trial${at}`;
    return (engine === 'rke1' ? templates.find(isIt) : clusters.find(isIt).pools[0]).problems;
  });
}

/** A sentence if our rules and the driver disagree on a trial, and else nothing. */
export function disagreement({ trial, outcome, log = '' }: Result, problems: Problem[]): string[] {
  const errors = problems.filter(({ severity, code }) => severity === 'error' && !AFTER_BOOT.includes(code));
  const isForetold = problems.some(({ code }) => FORETOLD[code]?.includes(outcome));
  if (errors.length > 0 ? outcome !== 'created' : outcome === 'created' || isForetold) return [];
  const verdict = errors.map(({ code }) => code).join(', ') || 'no error';
  return [`${titleOf(trial)}: ${outcome}, but we report ${verdict}. ${log.slice(-200)}`.trim()];
}

export async function disagreementsWithCheck(results: Result[], release: string): Promise<string[]> {
  // `check` never sends a stored token, so only the template form can find one rejected.
  const judged = results.filter(({ outcome }) => outcome !== 'refused unauthorized');
  const problems = await problemsByCheck(
    judged.map(({ trial }) => trial),
    release,
  );
  return judged.flatMap((result, at) => disagreement(result, problems[at]));
}
