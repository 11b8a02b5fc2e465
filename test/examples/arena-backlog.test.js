// Runs the server's end of a connection over real sockets. At the game's own pace, a backlog takes many minutes to build.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { WebSocket, WebSocketServer } from 'ws';
import { Client, Standings, tick, world } from './arena-game.js';

const LIMIT = 256 * 1024;

test('the arena drops a client with a backlog of 256 kB, and keeps one that reads', { timeout: 120_000 }, async (t) => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  t.after(() => server.close());
  await once(server, 'listening');
  async function join() {
    const page = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
    t.after(() => page.terminate());
    const [[socket]] = await Promise.all([once(server, 'connection'), once(page, 'open')]);
    return { page, socket, client: new Client(socket) };
  }
  const [reader, stalled] = [await join(), await join()];
  stalled.page.pause();
  tick();

  for (let round = 0, backlog = 0; backlog <= LIMIT; round++) {
    // It goes on answering, so that only the backlog can be why it is dropped.
    stalled.page.pong();
    await once(stalled.socket, 'pong');
    // Long names fill the operating system's buffers sooner.
    world.setResource(Standings.with({ leaders: [String(round).padEnd(50_000, '.')] }));
    backlog = stalled.socket.bufferedAmount;
    for (const { client } of [reader, stalled]) client.update();
    await once(reader.page, 'message');
    assert.equal(stalled.socket.readyState === WebSocket.OPEN, backlog <= LIMIT, `a backlog of ${backlog} bytes`);
  }
  assert.equal(reader.socket.readyState, WebSocket.OPEN);
  stalled.page.resume();
  assert.equal((await once(stalled.page, 'close'))[0], 1006);
});
