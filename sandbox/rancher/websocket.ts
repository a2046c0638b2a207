import type { Server } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';

export interface Subscriber {
  socket: WebSocket;
  /** Of the page, for the links in what is sent to it. */
  origin: string;
  send(event: object): void;
}

/** What one of Rancher's `subscribe` sockets says. */
export interface Stream {
  /** Both UIs take silence for a lost server: the Ember UI after 11 s, the Dashboard after 35 s. */
  ping: { interval: number; data: object };
  /** May return what to do when the socket closes. */
  open?(subscriber: Subscriber): () => void;
}

export const NORMAN_PING = { interval: 5_000, data: {} };

/**
 * Serves the streams by path. Any other, such as a cluster's, only pings.
 * Call the returned function before closing the server: open sockets would hold it up.
 */
export function acceptWebSockets(server: Server, streams: Record<string, Stream>): () => void {
  const sockets = new WebSocketServer({ server });

  sockets.on('connection', (socket, request) => {
    const { origin, pathname } = new URL(request.url ?? '', `http://${request.headers.host}`);
    const { ping, open }: Stream = streams[pathname] ?? { ping: NORMAN_PING };
    const send = (event: object): void => socket.send(JSON.stringify(event));
    const pings = setInterval(send, ping.interval, { name: 'ping', data: ping.data });
    const close = open?.({ socket, origin, send });

    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      clearInterval(pings);
      close?.();
    });
  });

  return (): void => {
    sockets.clients.forEach((socket) => socket.terminate());
    sockets.close();
  };
}
