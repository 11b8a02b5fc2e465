// The shooter's checks of the keyboard, touch and small screens.
import assert from 'node:assert/strict';
import { fingerOn, PHONES, tapWithSecondFinger } from './start-page.js';

const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const fingerAt = async (locator) => ({ ...centreOf(await locator.boundingBox()), id: 1 });
const button = (page, name) => page.getByRole('button', { name });
const controls = (page) => page.evaluate('runFrames(0), game.controls');
const AT_REST = { x: 0, y: 0, missiles: false };

/** Whether all of the element is on the screen, with nothing over it. */
const isClear = (locator) =>
  locator.evaluate((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const parts = [0.1, 0.3, 0.5, 0.7, 0.9];
    const isOnTop = (x, y) => element.contains(document.elementFromPoint(left + x * width, top + y * height));
    return parts.every((x) => parts.every((y) => isOnTop(x, y)));
  });

async function checkPhone({ page, run, until, state, status }) {
  const buttons = await page.getByRole('button').all();
  for (const part of [...['#score', '#view', '#bullets', 'table'].map((name) => page.locator(name)), ...buttons]) {
    assert.ok(await isClear(part), `${part} is covered`);
  }
  for (const each of buttons) {
    const { width, height } = await each.boundingBox();
    assert.ok(Math.min(width, height) >= 44, `${each} is small`);
  }
  const field = await page.locator('#view').boundingBox();
  assert.ok(field.width >= 340 && field.height >= 190);

  const finger = await fingerOn(page);
  const thumb = { ...centreOf(field), id: 0 };
  const dragged = { x: thumb.x - 60, y: thumb.y - 60, id: 0 };
  const before = await state();
  await finger('Start', thumb);
  await finger('Move', dragged);
  await finger('Start', dragged, await fingerAt(button(page, 'Missiles')));
  await until('game.controls?.x === -1 && game.controls.missiles');
  const flown = await run(0.8);
  assert.ok(flown.shipX < before.shipX - 200 && flown.shipY < before.shipY - 200);
  await finger('End');
  await until('game.controls.x === 0 && game.controls.y === 0 && !game.controls.missiles');

  await button(page, 'Pause').tap();
  await until('game.paused');
  await button(page, 'Save').tap();
  await until('document.getElementById("status").textContent === "Saved"');
  const saved = await state();
  await finger('Start', await fingerAt(button(page, 'Hold to rewind')));
  await until(`gameState().time < ${saved.time - 0.5}`);
  await finger('Cancel');
  await button(page, 'Load').tap();
  await until(`gameState().time === ${saved.time}`);
  assert.deepEqual([await run(), await status()], [saved, 'Loaded']);
}

export const controlChecks = {
  async 'on a phone either way up, nothing covers the score or the field, and touch does everything'(open) {
    for (const phone of PHONES) await checkPhone(await open({ ...phone, touch: true }));
  },

  async 'a second finger works each control once, while the first goes on steering'(open) {
    const { page, run, until, status } = await open({ ...PHONES[0], touch: true });
    const finger = await fingerOn(page);
    const thumb = { x: 100, y: 150, id: 0 };
    await finger('Start', { ...thumb, x: 160 });
    await finger('Move', thumb);
    for (const [control, outcome] of [
      ['#pause', 'game.paused'],
      ['#save', 'localStorage.length === 1'],
      ['#pause', '!game.paused'],
      ['#load', 'game.paused'],
      ['#switch', 'plain.checked && document.activeElement === document.body'],
      ['#plain', '!plain.checked'],
      ['#bullets', 'game.wantedBullets > 50_000'],
    ]) {
      await tapWithSecondFinger(finger, thumb, page.locator(control));
      await until(outcome);
    }
    assert.deepEqual([await status(), (await controls(page)).x], ['Loaded', -1]);

    // A finger that slides off a button does not press it. One that outlasts the first finger does.
    const [onPause, onSave] = [await fingerAt(button(page, 'Pause')), await fingerAt(button(page, 'Save'))];
    await finger('Start', thumb, onPause);
    await finger('Move', thumb, { ...onPause, y: thumb.y });
    await finger('End', { ...onPause, y: thumb.y });
    await finger('Start', thumb, onSave);
    await finger('End', thumb);
    await finger('End');
    await until('document.getElementById("status").textContent === "Saved"');
    assert.ok((await run()).paused);
  },

  async 'with a mouse, the keys are named at any width'(open) {
    const { page } = await open();
    for (const width of [320, 560, 700, 960, 1000, 1280]) {
      await page.setViewportSize({ width, height: 560 });
      assert.deepEqual(await page.locator('kbd:visible').allTextContents(), ['Arrows', 'Space', 'R', 'P', 'S', 'L']);
      for (const part of await page.locator('footer > *').all()) {
        assert.ok(await isClear(part), `${part} is covered at ${width}`);
      }
    }
  },

  async 'Inspect opens and closes the inspector, which covers none of the game and keeps its own keys'(open) {
    const { page, run } = await open();
    const [toggle, panel] = [page.locator('#inspect'), page.locator('entity-wasm-inspector')];
    const isOpen = async () => [await toggle.getAttribute('aria-pressed'), await panel.count()];
    for (const { width, height } of [{ width: 1100, height: 560 }, ...PHONES]) {
      await page.setViewportSize({ width, height });
      await toggle.click();
      await run(0.2);
      assert.deepEqual(await isOpen(), ['true', 1]);
      for (const part of await page.locator('#score, #view, footer button').all()) {
        assert.ok(await isClear(part), `${part} is covered at ${width} by ${height}`);
      }
      await toggle.click();
      assert.deepEqual(await isOpen(), ['false', 0]);
    }

    await toggle.click();
    const field = panel.locator('input:not([type=checkbox])').first();
    await field.click();
    await page.keyboard.type('ship r');
    assert.deepEqual([await field.inputValue(), (await run()).paused, await controls(page)], ['ship r', false, null]);
  },

  async 'only flying or firing takes over from the autopilot, which returns after ten idle seconds'(open) {
    const { page, run, press, hold, status } = await open({ bullets: 0 });
    for (const key of ['Shift', 'p', 'p', 'x', 'Escape', 's', 'l', 'r']) await press(key);
    await page.click('#view');
    assert.equal(await controls(page), null);
    await hold('Space', 0.1);
    await run(9);
    assert.deepEqual(await controls(page), AT_REST);
    await run(1.5);
    assert.match(await status(), /Playing itself/);
  },

  async 'keys are released when the window loses the focus, and shortcuts are left to the browser'(open) {
    const { page, run } = await open();
    for (const key of ['ArrowLeft', 'Space', 'r']) await page.keyboard.down(key);
    assert.deepEqual(await controls(page), { x: -1, y: 0, missiles: true });
    await page.evaluate('dispatchEvent(new Event("blur"))');
    assert.deepEqual(await controls(page), AT_REST);

    const taken = await page.evaluate(() =>
      ['ctrlKey', 'metaKey', 'altKey'].flatMap((modifier) =>
        ['p', 's', 'r', 'ArrowLeft', ' '].filter((key) => {
          const event = new KeyboardEvent('keydown', {
            key,
            code: key,
            [modifier]: true,
            bubbles: true,
            cancelable: true,
          });
          return !document.body.dispatchEvent(event);
        }),
      ),
    );
    const [before, after] = [await run(), await run(0.2)];
    assert.deepEqual([taken, await controls(page), await page.evaluate('localStorage.length')], [[], AT_REST, 0]);
    assert.ok(after.time > before.time);

    // As on macOS, the arrow's release never comes.
    await page.keyboard.down('ArrowUp');
    await page.keyboard.press('Meta');
    assert.deepEqual(await controls(page), AT_REST);
  },

  async 'a control that has the focus keeps its own keys, and one that was clicked gives them back'(open) {
    const { page, run, hold } = await open();
    const { time } = await run(2);
    await page.press('#bullets', 'ArrowRight');
    await page.press('#plain', 'Space');
    await page.press('#pause', 'Space');
    assert.deepEqual(
      [await page.inputValue('#bullets'), await page.isChecked('#plain'), (await run()).paused, await controls(page)],
      ['2000', true, true, null],
    );
    await button(page, 'Hold to rewind').focus();
    assert.ok((await hold('Space', 0.5)).time < time - 0.9);

    for (const control of ['#pause', '#switch', '#bullets']) {
      await page.click(control, { position: { x: 9, y: 12 } });
      await page.waitForFunction('document.activeElement === document.body', null, { polling: 20 });
    }
    await page.keyboard.press('ArrowRight');
    assert.equal((await controls(page)).x, 1);
  },

  async 'keys match their labels on Dvorak, and go by position in Cyrillic'(open) {
    const { page, run } = await open();
    const session = await page.context().newCDPSession(page);
    const type = async (key, code) => {
      await session.send('Input.dispatchKeyEvent', { type: 'keyDown', key, code });
      const after = await run(0.2);
      await session.send('Input.dispatchKeyEvent', { type: 'keyUp', key, code });
      return { ...after, status: await page.textContent('#status') };
    };
    await run(1);
    assert.equal((await type('p', 'KeyR')).status, 'Paused');
    assert.equal((await type('o', 'KeyS')).status, 'Paused');
    assert.match((await type('r', 'KeyO')).status, /^Rewinding/);
    assert.equal((await type('S', 'Semicolon')).status, 'Saved');
    assert.equal((await type('l', 'KeyP')).status, 'Loaded');
    assert.equal((await type('з', 'KeyP')).paused, false);
  },

  async 'a screen reader finds a name for every control, and hears each status once'(open) {
    const { page } = await open();
    const session = await page.context().newCDPSession(page);
    const { nodes } = await session.send('Accessibility.getFullAXTree');
    const namesOf = (role) => nodes.filter((node) => node.role?.value === role).map(({ name }) => name.value.trim());
    assert.deepEqual(['slider', 'checkbox', 'progressbar'].map(namesOf), [
      ['Bullets'],
      ['Keep them in a JavaScript Map'],
      ['Shield'],
    ]);
    assert.deepEqual(namesOf('button').sort(), ['Hold to rewind', 'Inspect', 'Load', 'Missiles', 'Pause', 'Save']);
    const changes = await page.evaluate(() => {
      const observer = new MutationObserver(() => {});
      observer.observe(document.getElementById('status'), { childList: true });
      runFrames(1);
      return observer.takeRecords().length;
    });
    assert.equal(changes, 0);
  },
};
