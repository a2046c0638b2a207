import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../errors';
import type { ServerOptions } from '../hosting/server';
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
    .option('--port <number>', 'port to listen on; 0 picks a free one', parsePort, 3000)
    .option('--host <address>', 'address to listen on', parseHost, '127.0.0.1')
    .addOption(baseUrlOption())
    .option('--tls-cert <file>', 'PEM certificate chain, to serve HTTPS')
    .option('--tls-key <file>', 'PEM private key of the certificate')
    .addHelpText('after', examples('serve --host 0.0.0.0 --port 8080 --base-url https://ui.example.com'))
    .action(serve);
}

async function serve(options: ServeOptions): Promise<void> {
  const { port, host, baseUrl } = options;
  // Loaded here so that the other commands start without the web server.
  const { startServer } = await import('../hosting/server');
  const server = await startServer({
    releasesFolder: RELEASES_FOLDER,
    port,
    host,
    baseUrl,
    tls: tlsOf(options),
  });

  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => void server.close());
  if (!baseUrl) console.error(`The site gives its address as ${server.url}. For any other, set --base-url.`);
  console.log(server.url);
}

function tlsOf({ tlsCert, tlsKey }: ServeOptions): ServerOptions['tls'] {
  if (tlsCert === undefined && tlsKey === undefined) return undefined;
  if (!tlsCert || !tlsKey) throw new InputError('HTTPS needs both --tls-cert and --tls-key.');
  const tls = { cert: readFileSync(tlsCert), key: readFileSync(tlsKey) };
  try {
    createSecureContext(tls);
  } catch (error) {
    const cause = (error as Error).message;
    throw new InputError(`${tlsCert} and ${tlsKey} are not a PEM certificate and its key (${cause}).`);
  }
  return tls;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text.trim()) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

/** Node takes an empty host, as from an unset shell variable, to mean every interface. */
function parseHost(text: string): string {
  if (text.trim()) return text.trim();
  throw new InvalidArgumentError('Give an address, such as 0.0.0.0 for every interface.');
}
