import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, type AddressInfo, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { HETZNER_HOST, type FakeHetzner } from '../../sandbox/hetzner';
import { tempFolder } from '../cli/support/releases';

function makeCertificate() {
  const folder = tempFolder();
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=fake
    -addext subjectAltName=DNS:localhost,DNS:${HETZNER_HOST} -out cert.pem -keyout key.pem`;
  execFileSync('openssl', request.split(/\s+/), { cwd: folder, stdio: 'ignore' });
  const file = join(folder, 'cert.pem');
  return { file, cert: readFileSync(file), key: readFileSync(join(folder, 'key.pem')) };
}

let certificate;

async function portOf(server: Server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return (server.address() as AddressInfo).port;
}

function relay(socket: Socket, port: number) {
  const target = connect(port, '127.0.0.1');
  for (const each of [socket, target]) each.on('error', () => {}).unref();
  socket
    .on('close', () => target.destroy())
    .pipe(target)
    .pipe(socket);
}

/** Puts TLS in front of a fake Hetzner, and a proxy that leads there whatever host it is asked for. */
export async function startTunnel(hetzner: FakeHetzner) {
  certificate ??= makeCertificate();
  const front = createTlsServer(certificate, (socket) => relay(socket, Number(new URL(hetzner.url).port)));
  const port = await portOf(front);
  const hosts: string[] = [];
  const proxy = createServer().on('connect', ({ url = '' }, socket: Socket) => {
    hosts.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    relay(socket, port);
  });
  return {
    port,
    /** For HTTPS_PROXY. */
    proxy: `http://127.0.0.1:${await portOf(proxy)}`,
    /** The certificate that a client has to trust. */
    authority: certificate.file as string,
    /** What the proxy was asked for. */
    hosts,
    close: () => [front, proxy].forEach((server) => server.close()),
  };
}
