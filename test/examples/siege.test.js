import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium } from '../../scripts/lib/browser.js';
import { start } from './start.js';
import {
  assertAllNamed,
  assertExplains,
  assertFitsPhones,
  fingerOn,
  loseAndRestoreContext,
  openPhone,
  PHONES,
  playAt,
  tapWithSecondFinger,
} from './start-page.js';

/** Runs in the page. It counts the pixels of each livery, and the brightness of the two ends of the picture. */
async function paintedPixels() {
  const data = await globalThis.look();
  const painted = { red: 0, blue: 0, selected: 0, west: 0, east: 0 };
  for (let i = 0; i < data.length; i += 4) {
    const [red, green, blue] = data.subarray(i, i + 3);
    if (red > 150 && green < 80) painted.red++;
    if (blue > 150 && red < 80) painted.blue++;
    if (red > 210 && green > 150 && blue < 80) painted.selected++;
    const across = ((i / 4) % innerWidth) / innerWidth;
    if (across < 0.1) painted.west += green;
    if (across > 0.9) painted.east += green;
  }
  return painted;
}

/** Runs in the page. It changes one bit in the middle of the stored save. */
async function damageSave() {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await done(indexedDB.open('entity-wasm-siege'));
  const store = database.transaction('saves', 'readwrite').objectStore('saves');
  const bytes = new Uint8Array(await done(store.get('latest')));
  bytes[bytes.length >> 1] ^= 1;
  await done(store.put(bytes.buffer, 'latest'));
  database.close();
}

test('Siege', { timeout: 600_000 }, async (t) => {
  const url = await start(t, process.execPath, 'siege');
  const browser = await launchChromium();
  t.after(() => browser.close());
  const errors = [];
  const page = await openPhone(browser, errors, PHONES[1]);
  const finger = await fingerOn(page);

  const button = (name) => page.getByRole('button', { name, exact: true });
  const said = (text) => page.getByRole('status').getByText(text).waitFor();
  const checksum = () => page.evaluate('siege.game.world.checksum()');
  const selected = () => page.evaluate('siege.selection.selected.count');
  const camera = () => page.evaluate('({ ...siege.camera })');
  const play = (frames) => page.evaluate(`for (let i = 0; i < ${frames}; i++) siege.history.step()`);
  const entitiesWith = (name) => `siege.game.world.query(siege.components.${name})`;
  const flags = () =>
    page.evaluate(`[...${entitiesWith('Flag')}].map((id) => siege.game.world.read(id, siege.components.Position))`);
  async function onScreen(x, y) {
    const [view, { width, height }] = [await camera(), page.viewportSize()];
    return { x: width / 2 + (x - view.x) * view.zoom, y: height / 2 + (y - view.y) * view.zoom };
  }
  async function assertFlagAt(x, y) {
    const flag = (await flags()).at(-1);
    assert.ok(Math.hypot(flag.x - x, flag.y - y) < 0.5, JSON.stringify(flag));
  }
  async function drag(from, to, options) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down(options);
    await page.mouse.move(to.x, to.y);
    await page.mouse.up(options);
  }
  /** No frame comes between the two presses, so the game is the same however slow the machine is. */
  async function startPaused() {
    await page.evaluate('for (const id of ["again", "pause"]) document.getElementById(id).click()');
    await button('Play').waitFor();
  }
  async function open() {
    await page.goto(url);
    await said(/150 raiders into Blue's camp/);
    await startPaused();
  }

  await open();

  await t.test('draws both armies, and fog over what Red cannot see', async () => {
    const painted = await page.evaluate(paintedPixels);
    assert.ok(painted.red > 2000 && painted.blue > 1000 && painted.selected < 50, JSON.stringify(painted));
    assert.ok(painted.east < 0.7 * painted.west, JSON.stringify(painted));
  });

  await t.test('shows how many threads it has, which is one for each core', async () => {
    const count = await page.evaluate('Math.min(navigator.hardwareConcurrency, 8)');
    assert.match(await page.locator('#threads').textContent(), new RegExp(`^${count} thread`));
    assert.equal(page.workers().length, count - 1);
  });

  await t.test('fits a phone', async () => {
    await assertFitsPhones(page, '#panel, #footer button');
    await assertFitsPhones(page, '#footer .card');
  });

  await t.test('says when there is no room for a save, and that there is none to load', async () => {
    const device = await page.context().newCDPSession(page);
    const { origin } = new URL(url);
    await device.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
    await button('Save').tap();
    await said(/Not saved: the browser has no room/);
    await device.send('Storage.overrideQuotaForOrigin', { origin });
    await button('Load').click();
    await said(/no save yet/);
  });

  await t.test('has a mouse that selects, sends, moves the map and zooms', async () => {
    const goal = await onScreen(52.5, 64.5);
    await page.mouse.click(goal.x, goal.y);
    await said(/Drag over/);
    const before = await checksum();
    await drag(await onScreen(70, 70), await onScreen(50, 58));
    const count = await selected();
    const inBox = `({ x, y }) => x >= 50 && x <= 70 && y >= 58 && y <= 70`;
    const places = `[...${entitiesWith('Unit, siege.components.TEAMS[0]')}].map((id) => siege.game.world.read(id, siege.components.Position))`;
    const wanted = await page.evaluate(`${places}.filter(${inBox}).length`);
    assert.ok(wanted > 50 && Math.abs(count - wanted) < 0.05 * wanted, `${count} of ${wanted}`);
    assert.equal(await checksum(), before);
    assert.ok((await page.evaluate(paintedPixels)).selected > 300);

    await page.mouse.click(goal.x, goal.y);
    await assertFlagAt(52.5, 64.5);
    assert.equal(await page.evaluate(`${entitiesWith('Order')}.count`), count);

    const { x, zoom } = await camera();
    await drag({ x: 400, y: 150 }, { x: 450, y: 150 }, { button: 'right' });
    assert.equal((await camera()).x, x - 50 / zoom);
    await page.mouse.wheel(0, -100);
    await page.waitForFunction(`siege.camera.zoom > ${zoom}`);
    assert.deepEqual([await selected(), (await flags()).length], [count, 1]);
  });

  await t.test('has keys for all of that', async () => {
    await play(10);
    await page.evaluate('Object.assign(siege.camera, { x: 52.5, y: 64.5, zoom: 15 })');
    for (const key of ['-', 'ArrowLeft', 'a', 'Enter']) await page.keyboard.press(key);
    await assertFlagAt(48.5, 64.5);
    await play(10);
    await page.keyboard.press('c');
    await said(/against Blue's towers/);
    const hasOrder = '(id) => siege.game.world.has(id, siege.components.Order)';
    assert.equal(await page.evaluate(`siege.selection.selected.ids().some(${hasOrder})`), false);
  });

  await t.test('has fingers that select, send, move the map and zoom it, but not the page', async () => {
    await page.setViewportSize(PHONES[0]);
    await page.waitForFunction('view.width === 375');
    await finger('Start', { x: 30, y: 150 });
    await finger('Move', { x: 200, y: 300 });
    await finger('End');
    await said(/\d+ selected/);
    const goal = await onScreen(54.5, 64.5);
    await page.touchscreen.tap(goal.x, goal.y);
    await said(/sent to hold/);
    await assertFlagAt(54.5, 64.5);

    const before = [await selected(), await checksum()];
    await finger('Start', { x: 150, y: 250, id: 0 }, { x: 200, y: 250, id: 1 });
    await finger('Move', { x: 120, y: 300, id: 0 }, { x: 220, y: 300, id: 1 });
    await finger('End');
    await page.waitForFunction('siege.camera.zoom > 23 && siege.camera.y < 64');
    assert.deepEqual([await selected(), await checksum()], before);
    assert.equal(await page.evaluate('visualViewport.scale'), 1);
  });

  await t.test('has buttons that act while another finger is down', async () => {
    const first = { x: 100, y: 250, id: 0 };
    await finger('Start', first);
    await finger('Move', { ...first, x: 160 });
    for (const [name, next] of [
      ['Play', 'Pause'],
      ['Pause', 'Play'],
    ]) {
      await tapWithSecondFinger(finger, { ...first, x: 160 }, button(name));
      await button(next).waitFor();
    }
    await finger('End');
  });

  await t.test('replays those orders to the same checksum, and can be stopped', async () => {
    await page.keyboard.press('a');
    await page.keyboard.press('c');
    const played = await checksum();
    await button('Replay').tap();
    await said(new RegExp(`checksum, ${played}`));
    assert.equal(await checksum(), played);

    await page.evaluate('for (const id of ["replay", "pause"]) document.getElementById(id).click()');
    assert.notEqual(await checksum(), played);
    await page.touchscreen.tap(100, 250);
    await said(/This is a replay/);
    await button(/^Stop/).tap();
    await said(/as you left it/);
    assert.equal(await checksum(), played);
  });

  let saved;
  await t.test('loads a save after a reload, goes on as the saved game did, and replays from there', async () => {
    for (const key of ['a', 'Enter', 's']) await page.keyboard.press(key);
    await said('Saved.');
    saved = await checksum();
    await play(20);
    const later = await checksum();
    await open();
    await button('Load').tap();
    await said('Loaded.');
    assert.equal(await checksum(), saved);
    await play(20);
    await button('Replay').tap();
    await said(new RegExp(`checksum, ${later}`));
  });

  await t.test('keeps the earlier save when the browser refuses another', async () => {
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...args) {
        IDBObjectStore.prototype.put = put;
        const request = put.apply(this, args);
        request.onsuccess = () => this.transaction.abort();
        return request;
      };
    });
    await button('Save').tap();
    await said(/Not saved: the browser refused/);
    await button('Load').tap();
    await said('Loaded.');
    assert.equal(await checksum(), saved);
  });

  await t.test('keeps the game when the save is damaged', async () => {
    await play(1);
    const before = await checksum();
    await page.evaluate(damageSave);
    await button('Load').tap();
    await said(/the save is damaged/);
    assert.equal(await checksum(), before);
  });

  await t.test('opens the inspector, whose keys are its own, and says that a replay lacks its edits', async () => {
    const inspector = page.getByRole('region', { name: 'Entity inspector' });
    await button('Inspect').tap();
    await inspector.getByRole('textbox', { name: 'Id', exact: true }).pressSequentially('pa');
    assert.deepEqual([await selected(), await button('Play').isVisible()], [0, true]);
    await button('Inspect').tap();
    await inspector.waitFor({ state: 'detached' });

    await page.evaluate(`siege.game.world.destroy(${entitiesWith('Tower')}.ids()[0])`);
    const edited = await checksum();
    await button('Replay').tap();
    await said(/ended differently/);
    assert.equal(await checksum(), edited);
  });

  await t.test('says that the context is lost, and draws again', async () => {
    await loseAndRestoreContext(page);
    const painted = await page.evaluate(paintedPixels);
    assert.ok(painted.red > 2000 && painted.blue > 1000, JSON.stringify(painted));
  });

  await t.test('plays as fast at 144 Hz as at 60', async () => {
    await button('Play').tap();
    for (const hz of [60, 144]) {
      const [before, after] = await playAt(page, hz, 0.25, 'siege.history.frame');
      assert.ok(Math.abs(after - before - 7.5) < 1, `${after - before} steps at ${hz} Hz`);
    }
  });

  await t.test('can be won by gathering a force and sending it on, and then starts again', async () => {
    await startPaused();
    await page.evaluate('Object.assign(siege.camera, { x: 48.5, y: 64.5, zoom: 3 })');
    for (const key of ['a', 'Enter']) await page.keyboard.press(key);
    await play(600);
    await page.evaluate('siege.camera.x = 88.5');
    for (const key of ['a', 'Enter']) await page.keyboard.press(key);
    await page.evaluate('for (let i = 0; i < 1000 && siege.game.raiders()[0] < 150; i++) siege.history.step()');
    await said(/You have won/);
    // Only now is every button shown.
    await assertAllNamed(page);
    await button('Play').tap();
    const [before, after] = await playAt(page, 60, 0.1, 'siege.history.frame');
    assert.equal(after, before);
    await button('New game').tap();
    await said(/150 raiders/);
    await page.waitForFunction('siege.history.frame > 0 && siege.game.raiders()[0] === 0 && again.hidden');
  });

  await t.test('says what the browser lacks', async () => {
    await page.close();
    await assertExplains(browser, url, 'HTMLCanvasElement.prototype.getContext = () => null', /needs WebGL,/);
    await assertExplains(browser, url, 'delete globalThis.WebAssembly', /needs WebAssembly,/);
  });

  assert.deepEqual(errors, []);
});
