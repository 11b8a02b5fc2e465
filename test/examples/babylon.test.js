import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { launchChromium } from '../../scripts/lib/browser.js';
import { start } from './start.js';
import {
  assertAllNamed,
  assertExplains,
  assertFitsPhones,
  fingerOn,
  flick,
  loseAndRestoreContext,
  openPhone,
  playAt,
  sendKey,
  tapWithSecondFinger,
} from './start-page.js';

const KEY = 'entity-wasm babylon';
/** The first release of the example wrote this, with the ball at 2, 0.5, -1.5. */
const FIRST_SAVE = readFileSync(new URL('babylon-first-save.json', import.meta.url), 'utf8');
const BALL = "manager.scene.getMeshByName('sphere').position";

function edited(edit) {
  const entities = JSON.parse(FIRST_SAVE);
  edit(entities, entities[0].components, entities[3].components);
  return JSON.stringify(entities);
}

const DAMAGED = {
  empty: '',
  'cut short': FIRST_SAVE.slice(0, 200),
  'not a list': '{}',
  'no entities': '[]',
  'no player': edited((entities) => entities.shift()),
  'a player with no mesh': edited((_, player) => delete player.Mesh),
  'a player with no movement': edited((_, player) => delete player.Movement),
  'no speed': edited((_, player) => delete player.Movement.speed),
  'a speed that is text': edited((_, player) => Object.assign(player.Movement, { speed: '5' })),
  'a crate with no mesh': edited((_, _player, crate) => delete crate.Mesh),
  'a mesh that is null': edited((_, _player, crate) => Object.assign(crate, { Mesh: null })),
  'no colour': edited((_, _player, crate) => delete crate.Mesh.colour),
  'an unknown shape': edited((_, _player, crate) => Object.assign(crate.Mesh, { shape: 'toString' })),
  'a short position': edited((_, _player, crate) => crate.Mesh.position.pop()),
  'a position of nulls': edited((_, player) => player.Mesh.position.fill(null)),
  'an unknown component': edited((_, _player, crate) => Object.assign(crate, { Wings: {} })),
};

/** Runs in the page. */
async function showsBall() {
  const data = await globalThis.look();
  return data.filter((red, i) => i % 4 === 0 && data[i + 2] > red + 80).length > 30;
}

test('the Babylon.js example', { timeout: 600_000 }, async (t) => {
  const url = await start(t, process.execPath, 'babylon');
  const browser = await launchChromium();
  t.after(() => browser.close());
  const errors = [];
  const page = await openPhone(browser, errors);
  const { keyboard } = page;
  const ball = () => page.evaluate(`${BALL}.asArray()`);
  const place = (x, z) => page.evaluate(`void ${BALL}.set(${x}, 0.5, ${z})`);
  const stored = () => page.evaluate((key) => localStorage.getItem(key), KEY);
  const store = (text) => page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
  const scene = () =>
    page.evaluate(
      '[manager.serialize(), manager.scene.meshes.map((mesh) => mesh.uniqueId), manager.scene.materials.length]',
    );
  /** Presses a button and reads the message in one step, since a message does not stay. */
  const press = (name) =>
    page.getByRole('button', { name, exact: true }).evaluate((button) => {
      button.click();
      return document.querySelector('[role=status]').textContent;
    });

  /** Which way the ball goes from the centre in a frame, as the signs of x and z. */
  async function heading() {
    const [, after] = await playAt(page, 60, 1 / 60, `[[${BALL}.x, ${BALL}.z], void ${BALL}.set(0, 0.5, 0)][0]`);
    return after.map(Math.sign);
  }
  async function assertDrawn() {
    while (!(await page.evaluate(showsBall))) assert.deepEqual(errors, []);
  }

  await page.goto(url);
  await assertDrawn();

  await t.test('fits a phone, and names its parts for a screen reader', async () => {
    await assertFitsPhones(page, '#help, button');
    await assertAllNamed(page);
  });

  await t.test('says that there is nothing to load', async () => {
    assert.equal(await press('Load'), 'There is no save yet.');
  });

  await t.test('lets go of an arrow after a click on the help, and on losing the focus', async () => {
    await keyboard.down('ArrowRight');
    assert.deepEqual(await heading(), [1, 0]);
    await page.mouse.click(60, 20);
    await keyboard.up('ArrowRight');
    assert.deepEqual(await heading(), [0, 0]);
    await keyboard.down('ArrowUp');
    assert.deepEqual(await heading(), [0, 1]);
    await page.evaluate("dispatchEvent(new Event('blur'))");
    assert.deepEqual(await heading(), [0, 0]);
    await keyboard.up('ArrowUp');
  });

  await t.test('is not upset by a stray key', async () => {
    await sendKey(page, 'keydown', { code: 'Numpad4', key: 'ArrowLeft' });
    for (const key of ['Shift', 'Control', 'x']) await keyboard.press(key);
    assert.deepEqual(await heading(), [-1, 0]);
    await sendKey(page, 'keyup', { code: 'Numpad4', key: '4', shiftKey: true });
    assert.deepEqual(await heading(), [0, 0]);
  });

  await t.test("leaves the browser's shortcuts alone", async () => {
    for (const modifier of ['ctrlKey', 'metaKey', 'altKey']) {
      assert.ok(await sendKey(page, 'keydown', { code: 'KeyS', key: 's', [modifier]: true }));
      assert.ok(await sendKey(page, 'keydown', { code: 'ArrowLeft', key: 'ArrowLeft', [modifier]: true }));
    }
    assert.deepEqual([await stored(), await heading()], [null, [0, 0]]);
  });

  await t.test('saves with the key that is marked S, in any layout', async () => {
    const saves = async (init) => {
      await page.evaluate('localStorage.clear()');
      await sendKey(page, 'keydown', init);
      return (await stored()) !== null;
    };
    assert.equal(await saves({ code: 'KeyS', key: 'o' }), false, "Dvorak's O");
    assert.equal(await saves({ code: 'Semicolon', key: 's' }), true, "Dvorak's S");
    assert.equal(await saves({ code: 'KeyS', key: 'S', shiftKey: true }), true, 'a capital');
    assert.equal(await saves({ code: 'KeyS', key: 'ы' }), true, 'Russian');
  });

  await t.test('moves as fast at 144 Hz as at 60, and stays on the ground', async () => {
    await keyboard.down('ArrowRight');
    for (const hz of [60, 144]) {
      const [, moved] = await playAt(page, hz, 1 / 12, `[${BALL}.x, ${BALL}.x = 0][0]`);
      assert.ok(Math.abs(moved * hz - 5) < 0.01, `${moved} in a frame at ${hz} Hz`);
    }
    await place(7.4, 0);
    assert.equal((await playAt(page, 10, 0.3, `${BALL}.x`))[1], 7.5);
    await keyboard.up('ArrowRight');
  });

  await t.test('steers, saves and loads by touch', async () => {
    const finger = await fingerOn(page);
    await finger('Start', { x: 200, y: 300 });
    await finger('Move', { x: 140, y: 360 });
    await page.waitForFunction(`${BALL}.z < 0`);
    assert.deepEqual(await heading(), [-1, -1]);
    await finger('End');
    assert.deepEqual(await heading(), [0, 0]);
    await flick(page);
    await place(3, 1);
    await page.evaluate('localStorage.clear()');
    await page.getByRole('button', { name: 'Save' }).tap();
    await page.waitForFunction('localStorage.length === 1');
    await place(0, 0);
    await page.getByRole('button', { name: 'Load' }).tap();
    await page.waitForFunction(`${BALL}.x === 3 && ${BALL}.z === 1`);
  });

  await t.test('saves with a second finger, while the first goes on steering', async () => {
    const finger = await fingerOn(page);
    const thumb = { x: 140, y: 360, id: 0 };
    await page.evaluate('localStorage.clear()');
    await finger('Start', { x: 200, y: 300, id: 0 });
    await finger('Move', thumb);
    await tapWithSecondFinger(finger, thumb, page.getByRole('button', { name: 'Save' }));
    await page.waitForFunction('localStorage.length === 1');
    assert.deepEqual(await heading(), [-1, -1]);
    await finger('End');
  });

  await t.test('loads a save of the first release, in place of the old meshes', async () => {
    const [, meshes, materials] = await scene();
    await store(FIRST_SAVE);
    await keyboard.press('l');
    const after = await scene();
    assert.deepEqual([await ball(), after[1].length, after[2]], [[2, 0.5, -1.5], meshes.length, materials]);
    assert.deepEqual(JSON.parse(after[0]).entities, JSON.parse(FIRST_SAVE));
    assert.deepEqual([await press('Save'), await press('Load')], ['Saved.', 'Loaded.']);
    await assertDrawn();
  });

  await t.test('says that a save is damaged, and changes nothing', async () => {
    await place(-3, 2);
    const before = await scene();
    for (const [damage, text] of Object.entries(DAMAGED)) {
      await store(text);
      assert.equal(await press('Load'), 'Could not load: the save is damaged.', damage);
      assert.deepEqual(await scene(), before, damage);
    }
  });

  await t.test('says that storage is full', async () => {
    await page.evaluate(() => {
      localStorage.clear();
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(size, 'x'.repeat(size));
        } catch {}
      }
    });
    assert.match(await press('Save'), /^Could not save: .* full/);
    await page.evaluate('localStorage.clear()');
  });

  await t.test('says that the context is lost, and draws again', async () => {
    await loseAndRestoreContext(page);
    await assertDrawn();
  });

  await t.test('plays after Back, also with only WebGL 1 and with storage blocked', async () => {
    await page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (type, options) {
        return type.endsWith('webgl2') ? null : getContext.call(this, type, options);
      };
      Object.defineProperty(globalThis, 'localStorage', {
        get() {
          throw new DOMException('Access is denied for this document.', 'SecurityError');
        },
      });
    });
    await keyboard.down('ArrowLeft');
    await page.goto('about:blank');
    await keyboard.up('ArrowLeft');
    await page.goBack();
    await assertDrawn();
    assert.deepEqual(await heading(), [0, 0]);
    assert.match(await press('Save'), /^Could not save: .* blocked/);
    assert.match(await press('Load'), /^Could not load: .* blocked/);
    await page.close();
  });

  await t.test('says what the browser lacks', async () => {
    await assertExplains(browser, url, 'HTMLCanvasElement.prototype.getContext = () => null', /needs WebGL,/);
    await assertExplains(browser, url, 'delete globalThis.WebAssembly', /needs WebAssembly,/);
  });

  assert.deepEqual(errors, []);
});
