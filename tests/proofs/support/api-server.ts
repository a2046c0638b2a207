import { spawn, spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
// eslint-disable-next-line no-restricted-imports -- Only between two attempts to reach a server that is starting.
import { setTimeout as sleep } from 'node:timers/promises';

export const API_SERVER_TOOLS = ['etcd', 'kube-apiserver', 'kubectl'];

export interface ApiServer {
  /** All that a program needs to reach this server and no other, such as a shell that runs `kubectl`. */
  env: { PATH?: string; HOME: string; KUBECONFIG: string };
  kubectl(args: string[], input?: string): SpawnSyncReturns<string>;
  close(): Promise<void>;
}

/** The standard output of a kubectl command that must succeed. */
export function mustRun({ kubectl }: ApiServer, args: string[], input?: string): string {
  const { status, stdout, stderr } = kubectl(args, input);
  if (status !== 0) throw new Error(`kubectl ${args.join(' ')} exited with ${status}:\n${stderr}`);
  return stdout;
}

const ATTEMPTS = 600;

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function writeAccess(folder: string, port: number): void {
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const cluster = { server: `https://127.0.0.1:${port}`, 'certificate-authority': 'apiserver.crt' };
  const kubeconfig = {
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  };
  writeFileSync(path.join(folder, 'accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
  writeFileSync(path.join(folder, 'tokens.csv'), `${token},admin,admin,system:masters\n`);
  writeFileSync(path.join(folder, 'kubeconfig'), JSON.stringify(kubeconfig));
}

function commandsOf([port, clientPort, peerPort]: number[]): string[][] {
  const [clients, peers] = [clientPort, peerPort].map((each) => `http://127.0.0.1:${each}`);
  const etcd = `etcd --data-dir=etcd --listen-client-urls=${clients} --advertise-client-urls=${clients}
    --listen-peer-urls=${peers} --initial-advertise-peer-urls=${peers} --initial-cluster=default=${peers}`;
  const apiServer = `kube-apiserver --etcd-servers=${clients} --cert-dir=. --secure-port=${port}
    --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none
    --token-auth-file=tokens.csv --authorization-mode=RBAC --service-cluster-ip-range=10.43.0.0/16
    --service-account-issuer=test --service-account-key-file=accounts.key
    --service-account-signing-key-file=accounts.key --allow-privileged`;
  return [etcd, apiServer].map((command) => command.split(/\s+/));
}

/** An empty kube-apiserver and its etcd on loopback. No controller runs, so what is applied is only stored. */
export async function startApiServer(): Promise<ApiServer> {
  const folder = mkdtempSync(path.join(tmpdir(), 'api-server-'));
  const env = { PATH: process.env.PATH, HOME: folder, KUBECONFIG: path.join(folder, 'kubeconfig') };
  const ports = await freePorts(3);
  writeAccess(folder, ports[0]);

  let log = '';
  const children = commandsOf(ports).map(([program, ...args]) => {
    const child = spawn(program, args, { cwd: folder, env, stdio: ['ignore', 'ignore', 'pipe'] });
    child.stderr.on('data', (data) => (log = (log + data).slice(-4000)));
    return child;
  });
  const ended = Promise.all(children.map((child) => once(child, 'close')));
  const kill = (): void => children.forEach((child) => child.kill('SIGKILL'));
  process.once('exit', kill);

  const kubectl: ApiServer['kubectl'] = (args, input) =>
    spawnSync('kubectl', args, { env, input, encoding: 'utf8' });

  async function close(): Promise<void> {
    process.off('exit', kill);
    kill();
    await ended;
    rmSync(folder, { recursive: true });
  }

  for (
    let attempt = 0;
    attempt < ATTEMPTS && children.every(({ exitCode }) => exitCode === null);
    attempt++
  ) {
    await sleep(300);
    if (kubectl(['get', '--raw=/readyz', '--request-timeout=5s']).status === 0)
      return { env, kubectl, close };
  }
  await close();
  throw new Error(`The API server did not start:\n${log}`);
}
