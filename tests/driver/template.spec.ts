import { expect, test } from '../browser/support';
import { Node } from './support/machine';
import { CHOSEN_SERVER, LABEL_SETS, serversOf } from './support/servers';

for (const [title, labels] of Object.entries(LABEL_SETS)) {
  test(`a template with ${title} gives the server that its form showed`, async ({ openRancher }) => {
    const tab = await openRancher();
    await tab.form.start();
    await tab.form.pick('serverType', /^\s*cax21/);
    await tab.form.pick('image', /debian.12/i);
    await tab.form.pick('networks', 'k8s-net');
    await tab.form.pick('firewalls', 'base');
    for (const [key, value] of Object.entries(labels)) await tab.labels.add(key, value);
    const { stored, flags } = await tab.save();
    expect(flags.filter((flag) => flag.startsWith('--hetzner-server-label'))).toHaveLength(
      Object.keys(labels).length,
    );

    const { ending, log } = await new Node(tab.hetzner, 'rke1', stored.hetznerConfig).create();
    expect(ending, log).toBe('succeeds');
    expect(serversOf(tab.hetzner)).toEqual([{ ...CHOSEN_SERVER, labels }]);
  });
}
