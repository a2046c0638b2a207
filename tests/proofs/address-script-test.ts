import { module } from 'qunit';
import { parse } from 'yaml';
import { withAddressScript } from '../../core/recipe/user-data';
import { NAMESPACES, testWith } from '../support/needs';
import { INSTALL_PATH, mergedByRancher } from './support/rancher-merge';
import { runSealed } from './support/sealed';

const TOOLS = [NAMESPACES, 'dash', 'ip'];
const OWN = '#cloud-config\nruncmd:\n  - echo own\n';

/** Hetzner's DHCP gives every address as a /32. */
const attach = (name, address) =>
  `ip link add name ${name} type veth peer name ${name}-peer; ip address add ${address}/32 dev ${name}`;
const plugIn = (name, address) => `${attach(name, address)}; ip link set ${name} up`;
const PRIVATE = plugIn('enp7s0', '10.0.0.5');

/** Runs the merged `runcmd` as cloud-init does, as one script. `sleep` only counts, and `late` runs in its fifth. */
function boot(distribution, { early = '', late = ':', own = OWN }) {
  const userData = withAddressScript(own, { distribution, range: '10.0.0.0/16' });
  // A sealed script has /run to itself.
  const merged = mergedByRancher(userData, 'echo joins\n').replaceAll(INSTALL_PATH, '/run/install.sh');
  const { runcmd, write_files: files } = parse(merged);
  const { status, stdout, stderr } = runSealed(
    `${plugIn('eth0', '203.0.113.7')}
    ${early}
    cat > runcmd
    echo '${files[0].content}' | base64 -d | gunzip > ${files[0].path}
    mkdir bin; : > slept
    echo 'echo >> /run/slept; if [ $(wc -l < /run/slept) = 5 ]; then ${late}; fi' > bin/sleep
    chmod +x bin/sleep; ln -s "$(command -v dash)" bin/sh
    PATH=/run/bin:$PATH dash runcmd > output 2>&1 || :
    cat output; echo ===; wc -l < slept; echo ===
    find /etc -type f -print -exec cat {} +`,
    runcmd.join('\n'),
  );
  if (status !== 0) throw new Error(`The namespace could not be set up: ${stderr}`);
  const [output, seconds, written] = stdout.split('===\n');
  const [path, ...lines] = written.split('\n');
  return { output, seconds: Number(seconds), files: path ? { [path]: parse(lines.join('\n')) } : {} };
}

for (const distribution of ['rke2', 'k3s']) {
  module(`the address script for ${distribution}, under dash`, () => {
    const joined = (seconds, name = 'enp7s0') => ({
      output: 'own\njoins\n',
      seconds,
      files: {
        [`/etc/rancher/${distribution}/config.yaml.d/90-private-address.yaml`]: {
          'node-ip': '10.0.0.5',
          'node-external-ip': [],
          ...(distribution === 'k3s' && { 'flannel-iface': name }),
        },
      },
    });
    const stopped = { output: 'This server has no address in 10.0.0.0/16.\n', seconds: 119, files: {} };
    const script = '#!/bin/sh\nset -u\necho own$*\n';
    const other = plugIn('enp7s0', '10.1.0.9');

    const CASES = {
      'takes an address that is there': [{ early: PRIVATE }, joined(0)],
      'waits for a late interface': [{ late: PRIVATE }, joined(5)],
      'waits for one that is down': [
        { early: attach('enp7s0', '10.0.0.5'), late: 'ip link set enp7s0 up' },
        joined(5),
      ],
      'passes over a second network': [
        { early: other, late: plugIn('enp8s0', '10.0.0.5') },
        joined(5, 'enp8s0'),
      ],
      'keeps a server without the network from joining': [{ early: other }, stopped],
      "runs before the user's own shell script": [{ early: PRIVATE, own: script }, joined(0)],
      'stops that script too': [{ own: script }, stopped],
    };
    for (const [title, [server, expected]] of Object.entries(CASES)) {
      testWith(TOOLS, title, async (assert) => assert.deepEqual(boot(distribution, server), expected));
    }
  });
}
