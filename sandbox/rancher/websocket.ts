import type { Server } from 'node:http';
import { WebSocketServer } from 'ws';

/**
 * Accepts every event stream and sends nothing, which keeps Rancher's pages from reconnecting.
 * Call the returned function before closing the server: open sockets would hold it up.
 */
export function acceptWebSockets(server: Server): () => void {
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (socket) => socket.on('error', () => socket.terminate()));

  return (): void => {
    sockets.clients.forEach((socket) => socket.terminate());
    sockets.close();
  };
}
