import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../errors';
import { readCertificate, type Certificate } from '../hosting/certificate';
import { DEFAULT_PORT, PORT_RULE, portOf } from '../hosting/port';
import type { RunningServer } from '../hosting/server';
import { print, say } from '../output/streams';
import { RELEASES_FOLDER } from '../package';
import { baseUrlOption, examples } from './options';

interface ServeOptions {
  port: number;
  host: string;
  baseUrl?: string;
  tlsCert?: string;
  tlsKey?: string;
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve every release and the Helm repository')
    .option('--port <number>', 'port to listen on; 0 picks a free one', parsePort, DEFAULT_PORT)
    .option('--host <address>', 'address to listen on', parseHost, '127.0.0.1')
    .addOption(baseUrlOption())
    .option('--tls-cert <file>', 'PEM certificate chain, to serve HTTPS; SIGHUP reads it again')
    .option('--tls-key <file>', 'PEM private key of the certificate')
    .addHelpText('after', examples('serve --host 0.0.0.0 --port 8080 --base-url https://ui.example.com'))
    .action(serve);
}

async function serve(options: ServeOptions): Promise<void> {
  const { port, host, baseUrl } = options;
  const readTls = tlsReaderOf(options);
  // Loaded here so that the other commands start without the web server.
  const { startServer } = await import('../hosting/server');
  const server = await startServer({
    releasesFolder: RELEASES_FOLDER,
    port,
    host,
    baseUrl,
    tls: readTls?.(),
  });

  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => void server.close());
  if (readTls) process.on('SIGHUP', () => renew(server, readTls));
  if (!baseUrl) {
    say(`Without --base-url, the site gives its address as ${server.url} and offers no manifest.`);
  }
  await print(`${server.url}\n`).catch(async (error) => {
    await server.close();
    throw error;
  });
}

function tlsReaderOf({ tlsCert, tlsKey }: ServeOptions): (() => Certificate) | undefined {
  if (tlsCert === undefined && tlsKey === undefined) return undefined;
  if (!tlsCert || !tlsKey) throw new InputError('HTTPS needs both --tls-cert and --tls-key.');
  return () => readCertificate(tlsCert, tlsKey);
}

/** A renewal that is faulty or half done must not take the site down. */
function renew(server: RunningServer, readTls: () => Certificate): void {
  try {
    server.replaceCertificate(readTls());
    say('The certificate was read again.');
  } catch (error) {
    say(`warning: The old certificate stays in use: ${(error as Error).message}`);
  }
}

function parsePort(text: string): number {
  const port = portOf(text);
  if (port === undefined) throw new InvalidArgumentError(`Give ${PORT_RULE}.`);
  return port;
}

/** Node takes an empty host, as from an unset shell variable, to mean every interface. */
function parseHost(text: string): string {
  if (text.trim()) return text.trim();
  throw new InvalidArgumentError('Give an address, such as 0.0.0.0 for every interface.');
}
