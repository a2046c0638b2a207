import { admitMachineConfig } from '../../../sandbox/dashboard/machine-config';
import { schemaOf, type Config } from '../../../sandbox/driver';
import { startHetzner, TOKEN, type FakeHetzner } from '../../../sandbox/hetzner';
import { ApiError } from '../../../sandbox/rancher/api-error';
import { Node } from '../support/machine';
import { orderOf } from '../support/servers';
import { differences } from './differences';
import { storedConfig, type Result, type Trial } from './trials';
import { TEMPLATE_FILES, trialProject } from './world';

function isAdmitted(config: Config, release: string): boolean {
  try {
    return Boolean(admitMachineConfig(config as never, schemaOf(release)));
  } catch (error) {
    if (error instanceof ApiError) return false;
    throw error;
  }
}

function refusalBy({ requests }: FakeHetzner): string {
  if (requests.some(({ token }) => token !== TOKEN)) return 'refused unauthorized';
  const { reply }: any = requests.find(({ path, reply }) => path === 'servers' && reply?.status >= 400) ?? {};
  return reply ? `refused ${reply.body.error.code}` : 'refused';
}

/** Has the real programs create one node in a fresh project. */
export async function runTrial(trial: Trial, release: string): Promise<Result> {
  const { engine } = trial;
  const config = storedConfig(trial, release);
  if (engine === 'rke2' && !isAdmitted(config, release)) {
    return { trial, outcome: 'refused', log: 'Kubernetes does not store this machine config.' };
  }

  const hetzner = await startHetzner({ project: trialProject() });
  const node = new Node(hetzner, engine, config, { release, files: engine === 'rke1' ? TEMPLATE_FILES : {} });
  try {
    const { ending, log } = await node.create();
    if (ending === 'hangs') return { trial, outcome: 'hangs', log };
    const { project } = hetzner;
    if (ending === 'fails' || project.servers.length !== 1)
      return { trial, outcome: refusalBy(hetzner), log };
    const { state, publicKey } = node;
    const aspects = differences({
      engine,
      config,
      project,
      order: orderOf(hetzner, node.name),
      state,
      publicKey,
    });
    return { trial, outcome: aspects.length > 0 ? `other ${aspects.join(' and ')}` : 'created', log };
  } finally {
    node.discard();
    await hetzner.close();
  }
}
