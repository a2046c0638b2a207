import { program } from 'commander';
import { CLUSTERS_PAGE, startDashboard } from '../../sandbox/dashboard';
import { DEMO_CLUSTERS } from '../../sandbox/dashboard/demo-clusters';
import { startHetzner, TOKEN } from '../../sandbox/hetzner';
import { runMain } from '../../scripts/processes';
import { hostOption } from './hosts';
import { prepare } from './prepare';

program
  .description('Serves the real Dashboard with the extension, a fake Rancher and a fake Hetzner.')
  .addOption(hostOption())
  .option('--port <number>', 'the port on 127.0.0.1; a free one by default', Number)
  .action(async ({ host, port }: { host: string; port?: number }) => {
    const build = await prepare(host);
    const hetzner = await startHetzner({ delay: 150 });
    const { origin } = await startDashboard({ ...build, hetzner, port, clusters: DEMO_CLUSTERS });

    console.log(`
Create a cluster:   ${origin}${CLUSTERS_PAGE}/create?type=hetzner
Edit one:           ${origin}${CLUSTERS_PAGE}
Token for a new credential: ${TOKEN}

Everything is made up and is forgotten when you press Ctrl+C.`);
  });

runMain(() => program.parseAsync());
