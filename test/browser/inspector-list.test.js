import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openInspector } from '../support/inspector-page.js';

function fleet() {
  world.spawnObject('ship', { name: 'Kestrel' }, Position);
  for (const parts of [[Gun], [Position, Gun], [Position]]) world.spawn(...parts);
  world.spawnObject('rock', {}, Position);
  world.spawnObject('rock', {});
  world.setParent(3, 1);
  world.setParent(2, 1);
  world.setParent(4, 2);
  world.disable(2);
}

test('it counts by component and by type, disabled entities too, and follows the world', async (t) => {
  const { run, text, texts } = await openInspector(t, fleet);
  assert.equal(await text('header .note'), '6 entities');
  assert.deepEqual(await texts('.counts button'), ['Position 4', 'Gun 2', 'Disabled 1', 'rock 2', 'ship 1']);
  await run(() => [world.destroy(1), world.spawnMany(1500, Cargo)]);
  assert.deepEqual(await texts('.counts button'), [
    'Position 3',
    'Gun 2',
    'Cargo 1,500',
    'Disabled 1',
    'rock 2',
    'ship 0',
  ]);
});

test('of very many types it lists the commonest and sums the rest, and any can be typed in', async (t) => {
  const { field, rows, text, texts } = await openInspector(t, () => {
    for (let i = 0; i < 3000; i++) world.spawnObject(i % 3 ? `type ${i}` : 'common', {});
  });
  assert.ok((await texts('.counts button')).includes('common 1,000'));
  assert.equal(await text('p.note:has-text("other types")'), 'and 1,951 of other types');
  await field('Type').fill('type 2999');
  assert.deepEqual(await rows(), ['#3000 type 2999']);
});

test('it charts memory over time, also while it is collapsed', async (t) => {
  const { click, page, run, text } = await openInspector(t, () => {});
  await click('Inspector');
  await run(() => world.spawnMany(200_000, Position).length);
  await run(() => world.clear());
  await click('Inspector');
  assert.match(await text('.memory p'), /^\d+ KiB in use, of [\d.]+ MiB reserved$/);
  const points = (await page.locator('polyline').getAttribute('points')).split(' ');
  const heights = points.map((point) => 100 - point.split(',')[1]);
  assert.ok(heights[0] < 5 && heights.includes(100) && heights.at(-1) < 5, String(heights));
});

test('the filters by component, type and id work alone and together', async (t) => {
  const { click, field, rows, text } = await openInspector(t, fleet);
  assert.deepEqual(await rows(), ['#1 ship "Kestrel"', '#2', '#3', '#4', '#5 rock', '#6 rock']);
  await field('Type').fill('rock');
  assert.deepEqual(await rows(), ['#5 rock', '#6 rock']);
  await field('Component').selectOption({ label: 'Position' });
  assert.deepEqual(await rows(), ['#5 rock']);
  for (const id of ['6', '0', 'five', '-5', String(2 ** 32 + 5)]) {
    await field('Id').fill(id);
    assert.equal(await text('.range'), 'No entities match', id);
  }
  await field('Id').fill('#5');
  assert.deepEqual(await rows(), ['#5 rock']);
  await click('Gun 2');
  assert.deepEqual(await rows(), ['#2', '#3']);
  await click('Gun 2');
  assert.equal((await rows()).length, 6);
});

test('Enter in the id box chooses that entity, so Destroy never acts on the one before', async (t) => {
  const { choose, click, enter, page, run, text } = await openInspector(t, fleet);
  await choose(1);
  await enter('Id', '5');
  await click('Destroy');
  assert.deepEqual(await run(() => [world.isAlive(1), world.isAlive(5)]), [true, false]);
  await click('Gun 2');
  for (const [typed, title, canDestroy] of [
    ['#6', /^#6 rock/, true],
    ['99', /^#99 /, false],
    ['3', /^#3$/, true],
    ['five', /Choose/, false],
    ['0', /Choose/, false],
  ]) {
    await enter('Id', typed);
    assert.match(await text('.details h3'), title);
    assert.equal(await page.getByRole('button', { name: 'Destroy' }).isVisible(), canDestroy, typed);
  }
});

test("a user's component named Disabled is not the built-in tag", async (t) => {
  const { click, rows } = await openInspector(t, () => {
    world.spawnMany(2, defineComponent('Disabled', {}));
    world.spawn(Disabled);
  });
  await click('Disabled 2');
  assert.deepEqual(await rows(), ['#1', '#2']);
  await click('Disabled 1');
  assert.deepEqual(await rows(), ['#3']);
});

test('the tree has children in their order, and a filter chooses its top level', async (t) => {
  const { click, page, rows, texts } = await openInspector(t, fleet);
  await click('Tree');
  assert.deepEqual(await rows(), ['#1 ship "Kestrel"', '#5 rock', '#6 rock']);
  await page.locator('#row-1 .arrow').click();
  await page.locator('[id="row-1/2"] .arrow').click();
  assert.deepEqual(await rows(), ['#1 ship "Kestrel"', '#3', '#2', '#4', '#5 rock', '#6 rock']);
  assert.deepEqual(await texts('.row[aria-level="3"] .title'), ['#4']);
  assert.deepEqual(await texts('.row.disabled .title'), ['#2', '#4']);
  await click('Position 4');
  assert.deepEqual(await texts('.row[aria-level="1"] .title'), ['#1 ship "Kestrel"', '#4', '#5 rock']);
});

test('the keyboard alone collapses it, walks the tree, edits a value and destroys an entity', async (t) => {
  const { page, press, rows, run, text } = await openInspector(t, fleet);
  const tabTo = async (selector) => {
    for (let i = 0; i < 40 && (await page.locator(`${selector}:focus`).count()) === 0; i++) await press('Tab');
  };
  await tabTo('.collapser');
  await press('Enter');
  assert.equal(await page.getByRole('tree').isVisible(), false);
  await press('Space');
  await tabTo('button:text("Tree")');
  await press('Enter');
  await tabTo('.rows');
  await press('ArrowDown', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'ArrowRight', 'ArrowDown');
  assert.equal(await text('.details h3'), '#4, disabled by an ancestor');
  await press('ArrowLeft', 'ArrowLeft', 'ArrowUp');
  assert.deepEqual(await rows(), ['#1 ship "Kestrel"', '#3', '#2', '#5 rock', '#6 rock']);
  assert.equal(await page.getByRole('tree').getAttribute('aria-activedescendant'), 'row-1/3');
  await tabTo('[aria-label="Position.y"]');
  await press('7', 'Enter');
  assert.equal(await run(() => world.get(3, Position).y), 7);
  await press('Shift+Tab', 'Shift+Tab', 'Enter');
  assert.equal(await text('.details h3:focus'), '#3 is not alive');
});

test('it pages through a million entities with few elements, and makes no list of them', async (t) => {
  const { click, page, press, rows, run, text } = await openInspector(t, () => {
    world.spawn();
    for (const id of world.spawnMany(999_999, Gun.with({ target: 1, owner: 1 }))) world.setParent(id, 1);
    globalThis.longest = 0;
    const note = (list) => {
      longest = Math.max(longest, list.length);
      return list;
    };
    const { slice } = Uint32Array.prototype;
    Uint32Array.prototype.slice = function (...range) {
      return note(slice.apply(this, range));
    };
    globalThis.Uint32Array = new Proxy(Uint32Array, { construct: (Type, args) => note(new Type(...args)) });
  });
  assert.equal(await text('.range'), '1–50 of 1,000,000');
  await click('Next');
  await run(() => world.destroy(2));
  assert.deepEqual([(await rows())[0], await text('.range')], ['#51', '50–99 of 999,999']);
  await page.getByRole('tree').focus();
  await press('End');
  assert.equal(await text('.details h3'), '#1000000');
  await press('PageUp', 'ArrowUp');
  assert.equal(await text('.details h3'), '#999900');
  await press('ArrowDown', 'ArrowDown', 'Home');
  assert.deepEqual([await text('.details h3'), await text('.range')], ['#1', '1–50 of 999,999']);
  assert.equal(await text('.line:has-text("Gun.owner") .note'), 'and 999,978 more');

  await click('Tree');
  await page.locator('#row-1 .arrow').click();
  await page.locator('.row', { hasText: 'Show more' }).click();
  assert.deepEqual((await rows()).slice(-2), ['#102', 'Show more']);
  assert.ok((await page.locator('entity-wasm-inspector *').count()) < 1000);
  assert.ok((await run(() => longest)) <= 4096);
});

test('when all of a screen has died, it shows the last one that is left', async (t) => {
  const { click, run, text } = await openInspector(t, () => world.spawnMany(300).length);
  await click('Last');
  await run(() => world.destroyMany(world.entities().slice(70)));
  assert.equal(await text('.range'), '21–70 of 70');
  await click('Previous');
  assert.equal(await text('.range'), '1–50 of 70');
});
