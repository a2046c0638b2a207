// What the trials' configs refer to: a Hetzner project, files on Rancher's side, and long texts.
import { firewall, makeProject, network, placementGroup, sshKey, TOKEN } from '../../../sandbox/hetzner';

export function trialProject() {
  const project = makeProject();
  const full = {
    ...network(4007, 'full-net', '10.7.0.0/16', 'eu-central'),
    servers: Array.from({ length: 100 }, (_, at) => at + 1),
  };
  project.networks.push(
    network(4006, 'third-net', '10.6.0.0/16', 'eu-central'),
    full,
    network(4008, '2026', '10.8.0.0/16', 'eu-central'),
  );
  project.firewalls.push(
    firewall(5005, 'fifth', []),
    firewall(5006, 'sixth', []),
    firewall(5007, '-dashed', []),
  );
  project.placement_groups.push(placementGroup(7003, '2026', 1));
  project.images.push({ ...project.images.at(-1), id: 900004, architecture: 'x86', status: 'creating' });
  return project;
}

const OPS_KEY = sshKey(6001, 'ops').public_key;
const NEW_KEY = sshKey(0, 'new').public_key;

/** An administrator can put files where a template's driver runs. A pool's runs in a new pod each time. */
export const TEMPLATE_FILES = {
  'ops-key': 'Only copied, never used.\n',
  'ops-key.pub': `${OPS_KEY}\n`,
  'cloud-init.yaml': '#cloud-config\ntimezone: UTC\n',
};

const TEXTS = { token: TOKEN, 'ops key': OPS_KEY, 'new key': NEW_KEY, 'cut key': NEW_KEY.slice(0, 60) };

/** Writes out `<ops key>` and the like, and `<9 x a>` as that many letters. */
export function expanded(config: object) {
  const text = JSON.stringify(config)
    .replace(/<(token|\w+ key)>/g, (_, name) => TEXTS[name])
    .replace(/<(\d+) x (.+?)>/g, (_, count, piece) => piece.repeat(Number(count)));
  return JSON.parse(text);
}
