import { parseArgs } from 'node:util';
import { CLUSTERS_PAGE, startDashboard } from '../../sandbox/dashboard';
import { addForgottenServer, RUNNING_DEMO_CLUSTERS } from '../../sandbox/dashboard/demo-clusters';
import { startHetzner, TOKEN } from '../../sandbox/hetzner';
import { runMain } from '../processes';
import { NEWEST_HOST } from './hosts';
import { prepare } from './prepare';

runMain(async () => {
  const { values } = parseArgs({
    options: { host: { type: 'string', default: NEWEST_HOST }, port: { type: 'string', default: '0' } },
  });
  const build = await prepare(values.host);
  const hetzner = await startHetzner({ delay: 150 });
  const { origin } = await startDashboard({
    ...build,
    hetzner,
    port: Number(values.port),
    clusters: RUNNING_DEMO_CLUSTERS,
  });
  addForgottenServer(hetzner.project);

  console.log(`
Create a cluster:           ${origin}${CLUSTERS_PAGE}/create?type=hetzner
Edit one:                   ${origin}${CLUSTERS_PAGE}/fleet-default/shop?mode=edit
See it at Hetzner:          ${origin}${CLUSTERS_PAGE}/fleet-default/shop#hetzner
Token for a new credential: ${TOKEN}

Everything is made up, and is forgotten when you press Ctrl+C.`);
});
