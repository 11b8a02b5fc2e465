import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket, WebSocketServer } from 'ws';
import { launchChromium } from '../../scripts/lib/browser.js';
import { OLDEST_NODE } from '../../scripts/lib/programs.js';
import * as game from './arena-game.js';
import { runServer } from './start.js';
import { assertAllNamed, assertExplains, assertFitsPhones, fingerOn, openPhone, sendKey } from './start-page.js';

const INTEREST = 600;
const ROUND_TICKS = 1800;
const PATIENCE_MS = 60_000;

/** Runs in the page. It describes every entity there. */
function readWorld() {
  const { world, me, Blob, Gem, Position, Shown } = globalThis.arena;
  const describe = (id) => ({
    ...world.read(id, Position),
    ...world.read(id, Blob),
    isGem: world.has(id, Gem),
    shown: world.read(id, Shown),
  });
  return { me: describe(me()), all: [...world.query()].map(describe) };
}

/** Runs in the page. It says whether our player's body is painted at the centre. */
function isPainted() {
  const field = document.getElementById('field');
  return (
    Math.max(
      ...field
        .getContext('2d')
        .getImageData(field.width / 2, field.height / 2 + 6, 1, 1)
        .data.slice(0, 3),
    ) > 200
  );
}

/** Asks until the answer is truthy, and returns it. */
async function until(question) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(25)) {
    const answer = await question();
    if (answer) return answer;
  }
  assert.fail(`this never came true: ${question}`);
}

async function openTab(browser, url, errors, initScript = '') {
  const page = await openPhone(browser, errors);
  if (initScript) await page.addInitScript(initScript);
  let lastSent;
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => {
      lastSent = payload;
    }),
  );
  await page.goto(url);
  const read = () => page.evaluate(readWorld);
  return {
    page,
    read,
    me: async () => (await read()).me,
    find: async (name) => (await read()).all.find((entity) => entity.name === name),
    says: (pattern) =>
      until(async () => pattern.test(await page.getByRole('status', { name: 'Connection' }).textContent())),
    news: () => page.locator('#news').textContent(),
    steers: (x, y) => until(() => lastSent === JSON.stringify([x, y])),
  };
}

/** Opens a plain socket, and rejects if the server turns it away. `closed` gives the close code. */
async function join(url, options) {
  const socket = new WebSocket(url.replace('http', 'ws'), { origin: new URL(url).origin, ...options });
  const closed = new Promise((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  return { socket, closed };
}

function assertOnlyNear({ me, all }) {
  assert.ok(all.length > 1);
  for (const { x, y } of all) assert.ok(Math.max(Math.abs(x - me.x), Math.abs(y - me.y)) < INTEREST + 1, `${x}, ${y}`);
}

test('the arena, served by Node 20.9', { timeout: 600_000 }, async (t) => {
  let { server, url } = await runServer(t, OLDEST_NODE, ['arena']);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const errors = [];
  const tabs = await Promise.all([openTab(browser, url, errors), openTab(browser, url, errors)]);
  const [a, b] = tabs;
  const connected = () => Promise.all(tabs.map((tab) => tab.says(/^$/)));
  const names = () => Promise.all(tabs.map(async (tab) => (await tab.me()).name));
  await connected();
  const [nameOfA, nameOfB] = await names();
  const silent = await join(url, { autoPong: false });

  await t.test('draws the player, and says how much it receives', async () => {
    await a.page.waitForFunction(isPainted);
    await a.page.getByText(/^[1-9][\d,]* bytes a second$/).waitFor();
  });

  await t.test('shows each tab the other one moving', async () => {
    for (const [mover, name, watcher] of [
      [a, nameOfA, b],
      [b, nameOfB, a],
    ]) {
      const before = await until(() => watcher.find(name));
      // Short presses keep the mover in sight, however slowly this test runs.
      await until(async () => {
        await mover.page.keyboard.press('ArrowDown', { delay: 120 });
        return (await watcher.find(name))?.y > before.y + 60;
      });
    }
  });

  await t.test('sends a tab only what is near it', async () => {
    await a.page.keyboard.down('ArrowRight');
    await b.page.keyboard.down('ArrowLeft');
    await until(async () => (await a.me()).x > 2 * INTEREST && (await b.me()).x < -2 * INTEREST);
    assert.deepEqual([await a.find(nameOfB), await b.find(nameOfA)], [undefined, undefined]);
    for (const tab of tabs) assertOnlyNear(await tab.read());
    const [known, all] = (await a.page.getByText(/objects in range$/).textContent()).match(/\d+/g).map(Number);
    assert.ok(known < all / 3, `${known} of ${all}`);
    await b.page.keyboard.up('ArrowLeft');
  });

  await t.test('lets go of keys on blur, and leaves shortcuts alone', async () => {
    await a.steers(1, 0);
    await a.page.evaluate("dispatchEvent(new Event('blur'))");
    await a.steers(0, 0);
    await a.page.keyboard.up('ArrowRight');
    assert.ok(await sendKey(a.page, 'keydown', { code: 'ArrowLeft', key: 'ArrowLeft', altKey: true }));
  });

  await t.test('is not upset by a stray key', async () => {
    await sendKey(a.page, 'keydown', { code: 'Numpad4', key: 'ArrowLeft' });
    for (const key of ['Shift', 'Control', 'x']) await a.page.keyboard.press(key);
    await a.page.keyboard.down('ArrowDown');
    await a.steers(-1, 1);
    await a.page.keyboard.up('ArrowDown');
    await sendKey(a.page, 'keyup', { code: 'Numpad4', key: '4', shiftKey: true });
    await a.steers(0, 0);
  });

  await t.test('fits a phone, and names its parts for a screen reader', async () => {
    await assertFitsPhones(a.page, '.panel:not(.message)');
    await assertAllNamed(a.page);
  });

  await t.test('glides between the positions that it is sent', async () => {
    await a.page.keyboard.down('ArrowUp');
    await until(async () => {
      const { y, shown } = await a.me();
      return y < shown.y && shown.y < shown.fromY;
    });
    await a.page.keyboard.up('ArrowUp');
  });

  await t.test('steers by mouse, and scores a gem', async () => {
    const { score } = await a.me();
    await a.page.mouse.down();
    await until(async () => {
      const { me, all } = await a.read();
      const away = ({ x, y }) => Math.hypot(x - me.x, y - me.y);
      const [gem = me] = all.filter(({ isGem }) => isGem).sort((p, q) => away(p) - away(q));
      await a.page.mouse.move(187 + (gem.x - me.x) / 2, 276 + (gem.y - me.y) / 2);
      return Number(await a.page.getByRole('region', { name: 'Your score' }).locator('b').textContent()) > score;
    });
    await a.page.mouse.move(187.5, 400);
    await a.steers(0, 1);
    await a.page.mouse.up();
    await a.steers(0, 0);
  });

  await t.test('steers by touch', async () => {
    const finger = await fingerOn(b.page);
    await finger('Start', { x: 20, y: 276.5 });
    await b.steers(-1, 0);
    await finger('End');
    await b.steers(0, 0);
  });

  await t.test('follows the first finger, and then the one that is left, and never zooms', async () => {
    const finger = await fingerOn(b.page);
    const left = { id: 0, x: 100, y: 276.5 };
    const below = { id: 1, x: 187.5, y: 350 };
    await finger('Start', left);
    await b.steers(-1, 0);
    await finger('Start', left, below);
    await finger('End', below);
    await finger('Start', left, below);
    for (const y of [380, 420, 460]) await finger('Move', left, { ...below, y });
    // Android takes a finger that rests for a request for a menu.
    await b.page.locator('#field').dispatchEvent('contextmenu');
    const above = { id: 0, x: 187.5, y: 100 };
    await finger('Move', above, { ...below, y: 460 });
    await b.steers(0, -1);
    await finger('End', above);
    await b.steers(0, 1);
    await finger('End');
    await b.steers(0, 0);
    assert.equal(await b.page.evaluate('visualViewport.scale'), 1);
  });

  await t.test('says who won a round, and what the player scored', async (t) => {
    // This tab plays on a server of the test's own, which need not take ninety seconds over a round.
    game.world.destroyMany(game.world.query(game.Blob).ids());
    for (let i = 0; i < ROUND_TICKS - 2; i++) game.tick();
    const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    t.after(() => sockets.close());
    await once(sockets, 'listening');
    const connection = once(sockets, 'connection');
    const address = `ws://127.0.0.1:${sockets.address().port}`;
    const redirect = `WebSocket = class extends WebSocket { constructor() { super('${address}'); } }`;
    const tab = await openTab(browser, url, errors, redirect);
    t.after(() => tab.page.close());
    const client = new game.Client((await connection)[0]);
    const [player, ...rivals] = [game.world.query(game.Blob).ids()[0], game.spawnPlayer(), game.spawnPlayer()];
    const play = (ticks) => {
      for (let i = 0; i < ticks; i++) game.tick();
      client.update();
    };
    play(1);
    await tab.page.getByText('New round in 1 s').waitFor();
    assert.equal(await tab.news(), '');
    for (const id of rivals) game.world.set(id, game.Blob, { score: 80 });
    game.world.set(player, game.Blob, { score: 31 });
    play(0);
    play(1);
    assert.match(await until(tab.news), /Player 2.*Player 3.*\b80\b.*\b31\b/);
  });

  await t.test('drops a client that does not keep up', async () => {
    assert.equal(await silent.closed, 1006);
  });

  await t.test('comes right after the server restarts, with no ghosts', async () => {
    assert.deepEqual(errors, []);
    server.kill();
    await once(server, 'exit');
    for (const tab of tabs) await tab.says(/Reconnecting/);
    ({ server } = await runServer(t, OLDEST_NODE, ['arena'], new URL(url).port));
    await connected();
    assert.deepEqual((await names()).sort(), ['Player 1', 'Player 2']);
    for (const tab of tabs) {
      await until(async () => (await tab.find('Player 1')) && tab.find('Player 2'));
      const seen = await tab.read();
      // Both tabs were far from the centre, so anything left from before would be out of range.
      assertOnlyNear(seen);
      assert.equal(seen.all.filter(({ name }) => name?.startsWith('Player')).length, 2);
      for (const { isGem, name, shown } of seen.all) assert.deepEqual([!name, !shown], [isGem, isGem]);
    }
  });

  await t.test('removes a player who leaves', async () => {
    const { socket } = await join(url);
    await until(() => a.find('Player 3'));
    socket.close();
    await until(async () => !(await a.find('Player 3')));
  });

  await t.test('closes a socket that sends bad input', async () => {
    const texts = ['', 'hello', 'null', '{"length":2}', '[0]', '[0,0,0]', '["1",0]', '[0,null]', '[2,0]', '[0,-1e999]'];
    const cases = [
      ...texts.map((text) => [1008, (socket) => socket.send(text), text]),
      [1008, (socket) => socket.send(Buffer.from('[0,0]')), 'binary'],
      [1007, (socket) => socket.send(Buffer.from([255]), { binary: false }), 'not UTF-8'],
      [1009, (socket) => socket.send(`[0,0]${' '.repeat(100)}`), 'too long'],
      [1008, (socket) => Array.from({ length: 2000 }, () => socket.send('[0,0]')), 'too many messages'],
      [1008, (socket) => Array.from({ length: 2000 }, () => socket.pong()), 'too many pongs'],
    ];
    for (const [code, send, label] of cases) {
      const { socket, closed } = await join(url);
      send(socket);
      assert.equal(await closed, code, label);
    }
  });

  await t.test('admits only its own page, and serves only that', async () => {
    for (const origin of [undefined, 'null', 'https://example.com', 'http://127.0.0.1:1']) {
      await assert.rejects(join(url, { origin }), /403/);
    }
    assert.equal((await fetch(new URL('server.js', url))).status, 404);
  });

  await t.test('has a visitor wait while it is full', async () => {
    const others = await Promise.all(Array.from({ length: 16 }, () => join(url)));
    const late = await openTab(browser, url, errors);
    await late.says(/full/);
    for (const { socket } of others) socket.close();
    await late.says(/^$/);
    await late.page.close();
  });

  await t.test('has kept its players through all that', async () => {
    assert.deepEqual((await names()).sort(), ['Player 1', 'Player 2']);
    await connected();
  });

  await t.test('plays again after Back, with no key held', async () => {
    await b.page.keyboard.down('ArrowLeft');
    await b.steers(-1, 0);
    await b.page.goto('about:blank');
    await b.page.keyboard.up('ArrowLeft');
    await b.page.goBack();
    await b.steers(0, 0);
    await b.says(/^$/);
  });

  await t.test('says at once that the server is silent, waits ten seconds, and explains the new player', async () => {
    const { page } = b;
    await a.page.close();
    // From here on, the page's time passes only when this test says so.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(600_000);
    await page.addInitScript(() => {
      globalThis.WebSocket = class extends WebSocket {
        constructor(address) {
          super(address);
          this.addEventListener('message', () => Object.assign(globalThis, { heardAt: Date.now() }));
        }
      };
    });
    await page.reload();
    await b.says(/^$/);
    const hears = async () => {
      const round = await page.locator('#round').textContent();
      await until(async () => (await page.locator('#round').textContent()) !== round);
    };
    const status = () => page.getByRole('status', { name: 'Connection' }).textContent();
    /** A suspended process leaves its sockets open, as a dead network does. */
    async function hang(milliseconds) {
      server.kill('SIGSTOP');
      try {
        await until(async () => {
          await page.clock.runFor(100);
          return /not answering/.test(await status());
        });
        assert.ok((await page.evaluate('Date.now() - heardAt')) < 2000);
        await page.clock.fastForward(milliseconds);
      } finally {
        server.kill('SIGCONT');
      }
    }
    const { name } = await b.me();
    for (let i = 0; i < 2; i++) {
      await hang(7000);
      await hears();
      assert.deepEqual([await status(), (await b.me()).name, await b.news()], ['', name, '']);
    }
    await hang(10_000);
    await page.clock.fastForward(1000);
    const news = await until(b.news);
    const now = (await b.me()).name;
    assert.ok(now !== name && news.includes(now), news);
    await page.clock.fastForward(9000);
    assert.equal(await b.news(), '');
  });

  await t.test('says that it has moved if its port is busy', async (t) => {
    const { port } = new URL(url);
    const second = await runServer(t, OLDEST_NODE, ['arena'], port);
    assert.match(second.notes.join(), new RegExp(`${port}.*${new URL(second.url).port}`));
  });

  await t.test('says that it needs WebAssembly where there is none', async () => {
    await assertExplains(browser, url, 'delete globalThis.WebAssembly', /needs WebAssembly,/);
  });

  // The browser itself logs each attempt to reach a server that is down.
  assert.deepEqual(
    errors.filter((text) => !text.startsWith('WebSocket connection to')),
    [],
  );
});
