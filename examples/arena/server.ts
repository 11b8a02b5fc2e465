// Serves the page, admits players and keeps time. `npm start -- arena` bundles this and runs it; PORT sets the port.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { Client } from './client.js';
import { tick } from './game.js';
import { FULL, TICK_MS } from './shared.js';

const MAX_PLAYERS = 16;
const MAX_MESSAGE_BYTES = 64;

const file = (name: string, type: string) => ({ type, body: readFileSync(new URL(name, import.meta.url)) });
const files = new Map([
  ['/', file('index.html', 'text/html')],
  ['/style.css', file('style.css', 'text/css')],
  ['/main.js', file('main.js', 'text/javascript')],
]);

const server = createServer(({ url = '' }, response) => {
  const found = files.get(url.split('?')[0]);
  response.writeHead(found ? 200 : 404, { 'content-type': `${found?.type ?? 'text/plain'}; charset=utf-8` });
  response.end(found?.body ?? 'There is no such page.');
});
const port = (): number => (server.address() as AddressInfo).port;

/** A browser lets any site open a WebSocket to this machine, but tells us which site it is. */
function isOurPage({ headers }: IncomingMessage): boolean {
  return ['127.0.0.1', 'localhost'].some((host) => headers.origin === new URL(`http://${host}:${port()}`).origin);
}

const listen = async (wanted: number) => once(server.listen(wanted, '127.0.0.1'), 'listening');
// The port is the same in each run unless it is busy, so that open pages find the server again.
const usualPort = Number(process.env.PORT || 8137);
await listen(usualPort).catch(async () => {
  await listen(0);
  console.log(`Port ${usualPort} is busy, so the arena has moved to port ${port()}.`);
});

/** `npm start` prints this. */
export const address = `http://127.0.0.1:${port()}/`;

const clients = new Set<Client>();
const sockets = new WebSocketServer({
  server,
  maxPayload: MAX_MESSAGE_BYTES,
  verifyClient: ({ req }, answer) => answer(isOurPage(req), 403),
});

sockets.on('connection', (socket) => {
  // `ws` closes a socket that sends a broken or oversized frame. Without a listener, it would also end the process.
  socket.on('error', (error) => console.warn(`Dropped a player: ${error.message}`));
  if (clients.size >= MAX_PLAYERS) return socket.close(FULL);
  const client = new Client(socket);
  clients.add(client);
  socket.on('close', () => {
    clients.delete(client);
    client.dispose();
  });
});

setInterval(() => {
  if (clients.size === 0) return;
  tick();
  for (const client of clients) client.update();
}, TICK_MS);
