// The inspector on a phone, where only a part of the panel is in view.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fingerOn, PHONES, tapWithSecondFinger } from '../examples/start-page.js';
import { openInspector } from '../support/inspector-page.js';

function fleet() {
  document.head.append(
    Object.assign(document.createElement('meta'), { name: 'viewport', content: 'width=device-width' }),
  );
  const Long = defineComponent('Long', { list: Array.from({ length: 30 }, () => f32(0)) });
  world.spawnObject('ship', { crew: { captain: 'Ada' } }, Position, Long);
  world.spawn(Position, Long, Gun.with({ target: 1 }));
  world.setParent(world.spawn(Position), 1);
  world.setResource(Position);
}

const openOnPhone = (t, viewport) => openInspector(t, fleet, { viewport, hasTouch: true, isMobile: true });

/** Runs in the page. It says whether a finger could touch the middle of an element. */
function isInView(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return node.contains(node.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
}

for (const viewport of PHONES) {
  test(`what a tap asks for comes into view, ${viewport.width} pixels wide`, async (t) => {
    const { enter, field, page, run } = await openOnPhone(t, viewport);
    const button = (name) => page.getByRole('button', { name, exact: true });
    const heading = (name) => page.locator('summary', { hasText: name });
    async function assertShows(control, result) {
      // At the bottom edge, all that follows the control is out of view.
      await control.evaluate((node) => node.scrollIntoView({ block: 'end' }));
      await control.tap();
      await run();
      assert.ok(await result.evaluate(isInView), `${control} shows ${result}`);
    }
    await assertShows(button('Gun 1'), page.locator('#row-2'));
    await assertShows(page.locator('#row-2'), field('Position.y'));
    await assertShows(button('#1 ship'), field('Position.y'));
    await assertShows(button('crew'), field('Object.crew.captain'));
    await assertShows(button('Resources'), field('Position.y'));

    for (const name of ['Entities', 'Chosen']) await heading(name).tap();
    await assertShows(button('Position 3'), page.locator('#row-1'));
    await assertShows(page.locator('#row-1'), field('Position.y'));
    await heading('Chosen').tap();
    await assertShows(heading('Chosen'), field('Position.y'));
    await button('Tree').tap();
    await assertShows(page.locator('#row-1 .arrow'), page.locator('[id="row-1/3"]'));
    await enter('Id', '2');
    assert.ok(await field('Position.y').evaluate(isInView));
  });
}

test('a tap acts once, also while another finger is on the game', async (t) => {
  const { field, page, run, text } = await openOnPhone(t, PHONES[0]);
  const finger = await fingerOn(page);
  await run(() => {
    document.documentElement.style.touchAction = 'none';
  });
  const onGame = { id: 0, x: 200, y: 100 };
  async function tap(control) {
    await control.evaluate((node) => node.scrollIntoView({ block: 'center' }));
    await finger('Start', { ...onGame, x: 100 });
    await finger('Move', onGame);
    await tapWithSecondFinger(finger, onGame, control);
    await finger('End');
    await run();
  }
  await tap(page.locator('#row-2'));
  assert.equal(await text('.details h3'), '#2');
  await tap(field('Gun.ammo'));
  await page.keyboard.type('1');
  await tap(field('Gun.armed'));
  const disable = page.getByRole('button', { name: /^(Disable|Enable)$/ });
  await tap(disable);
  const read = () => [world.get(2, Gun).ammo !== 9, world.get(2, Gun).armed, world.isDisabled(2)];
  assert.deepEqual(await run(read), [true, true, true]);
  await disable.tap();
  assert.deepEqual(await run(read), [true, true, false]);
});
