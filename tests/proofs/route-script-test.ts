import { module } from 'qunit';
import { joinUserData } from '../../core/recipe/user-data';
import { NAMESPACES, testWith } from '../support/needs';
import { BOTH_SCRIPTS } from '../unit/recipe/support';
import { boot, commandsOf, plugIn } from './support/server';
import { judgeBySystemd } from './support/systemd';

const TOOLS = [NAMESPACES, 'dash', 'ip'];
const UNIT = '/etc/systemd/system/private-route.service';
const PRIVATE = plugIn('enp7s0', '10.0.0.5');
/** It sends nothing: the kernel only says which way a packet would take. */
const ASK_ROUTE = 'ip route get 198.51.100.1 2>&1 | head -n 1 | cut -d" " -f1-7';
const ROUTED = '198.51.100.1 via 10.0.0.1 dev enp7s0 src 10.0.0.5\n';
const ENABLED = 'systemctl enable --now --no-block private-route.service\n';

const bootWith = (own, server) => boot(commandsOf(joinUserData(own, BOTH_SCRIPTS)), server);

module('the route script, under dash', () => {
  const OWN_TEXTS = {
    'a cloud-config': `#cloud-config\nbootcmd:\n  - ${ASK_ROUTE}\n`,
    'a shell script': `#!/bin/sh\n${ASK_ROUTE}\n`,
  };
  for (const [title, own] of Object.entries(OWN_TEXTS)) {
    testWith(TOOLS, `waits for the network, and leads out before the first command of ${title}`, (assert) => {
      const { output, seconds, files } = bootWith(own, {
        early: 'ln -s /run/stub /etc/resolv.conf',
        late: PRIVATE,
      });
      assert.deepEqual([output, seconds], [`${ENABLED}${ROUTED}joins\n`, 5]);
      assert.strictEqual(files['/etc/resolv.conf'], 'nameserver 185.12.64.1\nnameserver 185.12.64.2\n');
      assert.deepEqual(files['/etc/rancher/rke2/config.yaml.d/90-private-address.yaml'], {
        'node-ip': '10.0.0.5',
        'node-external-ip': [],
      });
    });
  }

  testWith(TOOLS, 'keeps a server without the network from joining', (assert) => {
    const { output, files } = bootWith('', { early: plugIn('enp7s0', '10.1.0.5') });
    assert.deepEqual([output, files], ['This server has no address in 10.0.0.0/16.\n'.repeat(2), {}]);
  });

  testWith([...TOOLS, 'systemd-analyze'], 'leaves a sound service that puts a lost route back', (assert) => {
    const unit = bootWith('', { early: PRIVATE }).files[UNIT];
    assert.strictEqual(judgeBySystemd({ 'private-route.service': unit }), '');
    const [, loop] = /^ExecStart=\/bin\/sh -c '(.*)'$/m.exec(unit);
    const { output } = boot(`${ASK_ROUTE}; (sleep() { exit; }; ${loop}); ${ASK_ROUTE}`, { early: PRIVATE });
    assert.strictEqual(output, `RTNETLINK answers: Network is unreachable\n${ROUTED}`);
  });
});
