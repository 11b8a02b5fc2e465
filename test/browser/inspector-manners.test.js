// What the inspector must not do to the world, the page and the user's values.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openInspector } from '../support/inspector-page.js';

test("looking changes nothing in a full world, and runs none of the user's code", async (t) => {
  const { choose, click, field, lines, run } = await openInspector(t, () => {
    globalThis.world = new World({ initialMemory: 0, maxMemory: 2 ** 21 });
    globalThis.calls = [];
    const spy = (name) => () => calls.push(name);
    class Ship extends Map {
      [Symbol.iterator] = spy('iterator');
      toString = spy('toString');
    }
    const spies = { size: { get: spy('size') }, name: { get: spy('name'), enumerable: true } };
    const { proxy, revoke } = Proxy.revocable({}, {});
    const object = Object.assign(Object.defineProperties(new Ship([[1, 2]]), spies), { proxy });
    world.spawnObject('ship', object, Cargo, Gun);
    world.get(1, Cargo).items = [{ toJSON: spy('toJSON') }, Object.defineProperties({}, spies)];
    revoke();
    world.components.register(Position);
    try {
      for (;;) world.spawn(Gun.with({ target: 1, owner: 1 }));
    } catch {}
    world.onAdd(Gun, spy('onAdd'));
    globalThis.state = () => [world.stats(), world.components.count, world.read(2, Gun), world.count];
    globalThis.before = state();
  });
  await choose(1);
  for (const name of ['items', '1', 'Last', 'Tree', 'ship 1']) await click(name);
  await field('Type').fill('unknown');
  const shown = await lines();
  for (const line of ['name | a getter, not called', 'proxy | cannot be read', 'Object | Ship(1)', '1 | 2']) {
    assert.ok(shown.includes(line), line);
  }
  assert.deepEqual(await run(() => calls), []);
  assert.deepEqual(await run(() => state()), await run(() => before));
});

test('a world that is inspected has the same future as one that is not', async (t) => {
  const { choose, click, run } = await openInspector(t, () => {
    globalThis.twin = new World();
    globalThis.step = () =>
      [world, twin].map((each) => {
        each.spawnMany(700, Position);
        each.spawnObject(`type ${each.count}`, {}, Gun.with({ target: 1 }));
        each.destroyMany(each.entities().filter((id) => id % 7 === 3));
        const order = [];
        each.query().each((id) => order.push(id));
        return [each.checksum(), save(each), each.stats(), order];
      });
    step();
  });
  await choose(1);
  for (const name of ['Next', 'Tree', 'Last']) {
    await click(name);
    await run();
    const [inspected, alone] = await run(() => step());
    assert.deepEqual(inspected, alone);
  }
});

test("users' text is shown as text, under a strict policy and on the fallback", async (t) => {
  const policy = "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'";
  const setUp = () => {
    const text = '<img src=x onerror="globalThis.ran = 1">';
    const Odd = defineComponent(text, { [text]: text, target: ref() });
    world.spawnObject(text, { name: text, [text]: new Map([[text, text]]) }, Odd);
    world.set(1, Odd, { target: 1 });
  };
  const { choose, page, texts } = await openInspector(t, setUp, { headers: { 'content-security-policy': policy } });
  await choose(1);
  for (const selector of ['.counts span', 'select option', '.row .title', '.row .note', 'h3', '.caption', '.link']) {
    assert.ok((await texts(selector)).join().includes('<img src=x onerror='), selector);
  }
  assert.equal(await page.locator('img').count(), 0);
  assert.equal((await page.locator('.panel').boundingBox()).width, 360);
});

test('the game sees no key go down and no click in the panel, but sees keys come up', async (t) => {
  const { field, run } = await openInspector(t, () => {
    globalThis.seen = [];
    for (const type of ['keydown', 'keyup', 'pointerdown', 'click']) addEventListener(type, () => seen.push(type));
  });
  await field('Id').click();
  await field('Id').press('r');
  assert.deepEqual(await run(() => seen), ['keyup']);
});

test("it fits a phone, shrinks when collapsed, and the page's styles do not reach it", async (t) => {
  const setUp = () => {
    document.head.append(Object.assign(document.createElement('style'), { textContent: '* { font-size: 50px }' }));
    world.spawnObject('W'.repeat(500), { ['W'.repeat(500)]: 1 }, defineComponent('W'.repeat(500), {}));
  };
  const { choose, click, page } = await openInspector(t, setUp, { viewport: { width: 375, height: 552 } });
  await choose(1);
  assert.deepEqual(await page.locator('.panel').boundingBox(), { x: 0, y: 276, width: 375, height: 276 });
  const measure = (body) => [body.scrollWidth <= body.clientWidth, getComputedStyle(body).fontSize];
  assert.deepEqual(await page.locator('.body').evaluate(measure), [true, '12px']);
  await click('Inspector');
  const { width, height } = await page.locator('.panel').boundingBox();
  assert.ok(width < 200 && height < 40);
});

test('closing leaves no element and no frame, returns the focus, and lets the world be collected', async (t) => {
  const { choose, page, run } = await openInspector(t, () => {
    globalThis.markup = document.documentElement.outerHTML;
    const object = {};
    const inner = new World();
    inner.spawnObject('ship', object);
    globalThis.weak = new WeakRef(object);
    globalThis.inspector = inspect(inner);
  });
  await page.locator('#outside').focus();
  await choose(1);
  await run(() => [inspector.close(), inspector.close()]);
  const left = () => [document.documentElement.outerHTML === markup, frames.size, document.activeElement.id];
  assert.deepEqual(await run(left), [true, 0, 'outside']);
  await page.requestGC();
  assert.equal(await run(() => weak.deref() === undefined), true);
});

test('it goes in the parent that it is given, in another document too, and several can be open', async (t) => {
  const { page, run, text } = await openInspector(t, () => {
    const frame = document.body.appendChild(document.createElement('iframe'));
    const box = document.body.appendChild(document.createElement('main'));
    globalThis.other = inspect(new World(), { parent: frame.contentDocument.body });
    globalThis.inspector = inspect(world, { parent: box });
  });
  const framed = page.frameLocator('iframe').locator('header .note');
  assert.equal(await framed.textContent(), '0 entities');
  assert.equal(await framed.evaluate((note) => getComputedStyle(note).fontSize), '12px');
  await run(() => [other.close(), world.spawn()]);
  assert.equal(await text('main header .note'), '1 entity');
});

test('bad arguments are refused, and add nothing to the page', async (t) => {
  const { page, run } = await openInspector(t, () => {});
  const messages = await run(() =>
    [
      [Entity],
      [world, null],
      [world, document.body],
      [world, { parent: null }],
      [world, { parent: '#game' }],
      [world, { root: 1 }],
    ].map((args) => {
      try {
        return inspect(...args);
      } catch ({ code, message }) {
        return `${code} ${message}`;
      }
    }),
  );
  const wanted = ['World', 'options', '{ parent }', 'parent', 'parent', 'root'];
  for (const [i, words] of wanted.entries()) {
    assert.match(messages[i], new RegExp(`^ECS.INVALID_ARGUMENT inspect.*${words}`));
  }
  assert.equal(await page.locator('entity-wasm-inspector').count(), 1);
});

test('the focus stays in the panel when what has it goes, so keys do not fall to the game', async (t) => {
  const { choose, field, page, press, run } = await openInspector(t, () => {
    world.spawnMany(2, Position);
    world.spawn(Gun.with({ target: 1 }));
    globalThis.keys = [];
    addEventListener('keydown', ({ key }) => keys.push(key));
  });
  await choose(3);
  await page.locator('.link').focus();
  await run(() => world.set(3, Gun, { target: null }));
  await press('s');
  await field('Gun.ammo').focus();
  await run(() => world.destroy(3));
  await press('l');
  assert.deepEqual(await run(() => keys), []);
});

test('the list holds still under a press, when a type dies out, and when the chosen entity dies', async (t) => {
  const setUp = () => {
    world.spawnMany(5, defineComponent('Long', { list: Array.from({ length: 60 }, () => f32(0)) }));
    world.spawnObject('rock', {});
  };
  const { page, run, text } = await openInspector(t, setUp, { viewport: { width: 640, height: 600 } });
  await page.locator('#row-4').hover();
  await page.mouse.down();
  await page.evaluate(() => [world.destroy(1), settle(500)]);
  await page.mouse.up();
  assert.equal(await text('.details h3'), '#4');

  await page.locator('.body').evaluate((body) => body.scrollTo(0, 200));
  const before = await page.getByRole('tree').boundingBox();
  await run(() => world.destroyMany([4, 6]));
  assert.deepEqual(await page.getByRole('tree').boundingBox(), before);
});

test('a box that has the focus is not hidden under the title', async (t) => {
  const setUp = () => world.spawn(defineComponent('Long', { list: Array.from({ length: 60 }, () => f32(0)) }));
  const { choose, field, page, press } = await openInspector(t, setUp, { viewport: { width: 640, height: 400 } });
  await choose(1);
  await field('Long.list.59').focus();
  for (let i = 0; i < 25; i++) {
    await press('Shift+Tab');
    const [title, box] = [await page.locator('.top').boundingBox(), await page.locator('input:focus').boundingBox()];
    assert.ok(box.y >= title.y + title.height - 1, `after ${i}`);
  }
});

test('it docks in a narrow parent, and Escape in a box does not close a dialog', async (t) => {
  const { choose, field, page, press, run } = await openInspector(t, () => {
    const parent = document.body.appendChild(document.createElement('dialog'));
    parent.style.width = '280px';
    parent.showModal();
    world.spawn(Position);
    globalThis.inspector = inspect(world, { parent });
    parent.firstChild.style.position = 'static';
  });
  assert.equal((await page.locator('.body').boundingBox()).width, 280);
  await choose(1);
  await field('Position.x').fill('4');
  await press('Escape');
  assert.deepEqual(await run(() => [document.querySelector('dialog').open, world.get(1, Position).x]), [true, 0]);
});
