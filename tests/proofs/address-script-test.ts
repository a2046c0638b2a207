import { module } from 'qunit';
import { joinUserData } from '../../core/recipe/user-data';
import { NAMESPACES, testWith } from '../support/needs';
import { baseSpec, openNewCluster } from '../unit/recipe/support';
import { attach, boot, commandsOf, plugIn } from './support/server';
import { judgeBySystemd } from './support/systemd';

const TOOLS = [NAMESPACES, 'dash', 'ip'];
const OWN = '#cloud-config\nruncmd:\n  - echo own\n';
const PUBLIC = plugIn('eth0', '203.0.113.7');
const PRIVATE = plugIn('enp7s0', '10.0.0.5');

for (const distribution of ['rke2', 'k3s']) {
  module(`the address script for ${distribution}, under dash`, () => {
    const joined = (seconds, name = 'enp7s0', names = ['203.0.113.7']) => ({
      output: 'own\njoins\n',
      seconds,
      files: {
        [`/etc/rancher/${distribution}/config.yaml.d/90-private-address.yaml`]: {
          'node-ip': '10.0.0.5',
          'node-external-ip': [],
          ...(names.length && { 'tls-san+': names }),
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
      'names no address in format 1': [
        { early: PRIVATE, format: { san: undefined } },
        joined(0, 'enp7s0', []),
      ],
      'names none on a worker that is told not to': [
        { early: PRIVATE, format: { san: 'false' } },
        joined(0, 'enp7s0', []),
      ],
      'names none where all are private': [
        { first: plugIn('docker0', '172.17.0.1'), early: PRIVATE },
        joined(0, 'enp7s0', []),
      ],
      'stops that script too': [{ own: script }, stopped],
    };
    for (const [title, [{ first = PUBLIC, early = '', late, own = OWN, format }, expected]] of Object.entries(
      CASES,
    )) {
      testWith(TOOLS, title, (assert) => {
        const address = { distribution, range: '10.0.0.0/16', san: 'true', ...format };
        assert.deepEqual(
          boot(commandsOf(joinUserData(own, { address })), { early: `${first}\n${early}`, late }),
          expected,
        );
      });
    }

    /** The files that Rancher 2.11 writes on each node, by their paths. */
    async function deliveredFiles() {
      const base = baseSpec(distribution === 'k3s' ? 'k3s' : 'calico', 32);
      const { spec, secrets } = await openNewCluster({ base, rancherVersion: 'v2.11.3' });
      const { items } = spec.rkeConfig.machineSelectorFiles[0].fileSources[0].secret;
      return Object.fromEntries(items.map(({ key, path }) => [path, secrets.address.stringData[key]]));
    }
    const units = distribution === 'k3s' ? ['k3s', 'k3s-agent'] : ['rke2-server', 'rke2-agent'];

    testWith(TOOLS, "does the same as a file, from the server's and the agent's unit", async (assert) => {
      const files = await deliveredFiles();
      for (const [index, unit] of units.entries()) {
        const [, script, argument] = /^ExecStartPre=\/bin\/sh (\S+) (.*)/m.exec(
          files[`/etc/systemd/system/${unit}.service.d/90-private-address.conf`],
        );
        const commands = `set -- ${argument}\n${files[script]}`;
        assert.deepEqual(boot(commands, { early: PUBLIC, late: PRIVATE }), {
          ...joined(5, 'enp7s0', index ? [] : undefined),
          output: '',
        });
      }
    });

    testWith(['systemd-analyze'], 'has drop-ins that systemd reads and accepts', async (assert) => {
      const dropIns = Object.entries(await deliveredFiles()).flatMap(([path, text]) => {
        const [, name] = path.split('/etc/systemd/system/');
        return name ? [[name, text]] : [];
      });
      const judge = (change) =>
        judgeBySystemd(
          Object.fromEntries([
            ...units.map((unit) => [`${unit}.service`, '[Service]\nExecStart=/bin/true\n']),
            ...dropIns.map(([name, text]) => [name, change(text)]),
          ]),
        );
      assert.strictEqual(
        judge((text) => text),
        '',
      );
      const complaints = judge((text) => text.replace('ExecStartPre', 'ExecStartFirst'));
      for (const unit of units) assert.true(complaints.includes(`${unit}.service.d/`), complaints);
    });
  });
}
