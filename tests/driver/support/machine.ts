import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import type { Config, Engine } from '../../../sandbox/driver';
import type { FakeHetzner } from '../../../sandbox/hetzner';
import { driverPrograms } from '../../../scripts/driver/programs';
import { tempFolder, writeFiles } from '../../cli/support/releases';
import { startTunnel } from '../../support/tunnel';
import { invocationOf } from './rancher';

const { machine, folders } = driverPrograms();

if (Object.keys(networkInterfaces()).join() !== 'lo') {
  throw new Error('The real driver only runs where no request can leave. Use npm run test:driver.');
}

export const INSTALLED_RELEASES = [...folders.keys()];
export const NODE_NAME = 'shop-workers-x7k2p-9fj4d';

/** For a template, the server exists by now, and all that follows needs SSH. */
const NEEDS_SSH = 'Detecting operating system';
/** The fake has everything ready at the first poll, so a driver that keeps asking will never stop. */
const MOST_WAITS = 3;
const WAITING = /Wait until private network attached/g;
const TIME_LIMIT = 120_000;

export interface Run {
  ending: 'succeeds' | 'fails' | 'hangs';
  log: string;
}

/** Runs rancher-machine with one release as its only driver, and ends that driver with it. */
export async function runMachine(
  release: string,
  args: string[],
  folder = tempFolder(),
  env = {},
): Promise<Run> {
  const child = spawn(machine, args, {
    cwd: folder,
    env: {
      PATH: folders.get(release),
      HOME: folder,
      TMPDIR: folder,
      MACHINE_STORAGE_PATH: folder,
      MACHINE_BUGSNAG_API_TOKEN: 'no-report',
      ...env,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
    timeout: TIME_LIMIT,
  });
  let log = '';
  let ending: Run['ending'] | undefined;
  function read(data: Buffer) {
    log += data;
    if (log.includes(NEEDS_SSH)) ending ??= 'succeeds';
    if ((log.match(WAITING)?.length ?? 0) >= MOST_WAITS) ending ??= 'hangs';
    if (ending) child.kill('SIGKILL');
  }
  for (const stream of [child.stdout, child.stderr]) stream.on('data', read);
  const [status, signal] = await once(child, 'close');
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    // The driver has ended by itself.
  }
  if (signal && !ending) throw new Error(`rancher-machine neither ended nor said what it waits for:\n${log}`);
  return { ending: ending ?? (status === 0 ? 'succeeds' : 'fails'), log };
}

/** Docker's certificates, which rancher-machine would otherwise make anew for each node of a template. */
let certificates: string | undefined;

export interface NodeOptions {
  release?: string;
  name?: string;
  /** Those that lie where the driver runs. */
  files?: Record<string, string>;
}

/** One node of a template or pool, which the real programs create at a fake Hetzner. */
export class Node {
  readonly name: string;
  private readonly release: string;
  private readonly folder: string;

  constructor(
    private readonly hetzner: FakeHetzner,
    private readonly engine: Engine,
    private readonly config: Config,
    { release = '5.0.2', name = NODE_NAME, files = {} }: NodeOptions = {},
  ) {
    this.name = name;
    this.release = release;
    this.folder = writeFiles(tempFolder(), files);
  }

  async create(): Promise<Run> {
    const own = join(this.folder, 'certs');
    if (certificates) cpSync(certificates, own, { recursive: true });
    const run = await this.run('create');
    if (!certificates && run.ending === 'succeeds' && existsSync(join(own, 'key.pem'))) {
      cpSync(own, (certificates = tempFolder()), { recursive: true });
    }
    return run;
  }

  remove(): Promise<Run> {
    return this.run('remove');
  }

  /** What the driver has noted for Rancher: `IPAddress`, `SSHUser` and `SSHPort`. */
  get state() {
    return JSON.parse(readFileSync(join(this.folder, 'machines', this.name, 'config.json'), 'utf8')).Driver;
  }

  /** The key with which Rancher logs in. */
  get publicKey(): string {
    const file = join(this.folder, 'machines', this.name, 'id_rsa.pub');
    return existsSync(file) ? readFileSync(file, 'utf8') : '';
  }

  discard(): void {
    rmSync(this.folder, { recursive: true });
  }

  private async run(command: 'create' | 'remove'): Promise<Run> {
    const invocation = invocationOf(this.config, this.engine, this.folder);
    const tunnel = await startTunnel(this.hetzner);
    const env = { ...invocation.env, HTTPS_PROXY: tunnel.proxy, SSL_CERT_FILE: tunnel.authority };
    return runMachine(this.release, [...invocation[command], this.name], this.folder, env).finally(
      tunnel.close,
    );
  }
}
