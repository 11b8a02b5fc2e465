import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openInspector } from '../support/inspector-page.js';

function ship() {
  const object = { hp: 3, crew: [{ name: 'a' }] };
  const cargo = Cargo.with({ name: 'ore', items: [1, { n: 2 }], mesh: new Map([['size', 4]]) });
  world.spawnObject('ship', object, Position.with({ x: 0.1 }), Gun, cargo);
  world.spawn(Gun.with({ target: 1, owner: 1 }));
  world.spawn(Gun.with({ target: 1 }));
  world.setParent(3, 1);
}

async function openShip(t) {
  const inspector = await openInspector(t, ship);
  await inspector.choose(1);
  return inspector;
}

test('it shows values, the object, the family and the referrers, and follows the world', async (t) => {
  const { click, lines, run, value } = await openShip(t);
  await click('mesh');
  assert.deepEqual(await lines(), [
    ...['Position', 'x | 0.1', 'y | 0'],
    ...['Gun', 'ammo | 9', 'armed | false', 'target | null', 'owner | null'],
    ...['Cargo', 'name | ore', 'items | [1, {"n": 2}]', 'any | null', 'mesh | Map(1)', '"size" | 4'],
    ...['Object | Object', 'hp | 3', 'crew | Array(1)', 'eid | 1', '_entityType | "ship"'],
    ...['Children | #3', 'Referrers', 'Gun.owner | #2', 'Gun.target | #2 | #3'],
  ]);
  await run(() => {
    world.query(Position).chunks((_, { x }) => x.fill(-2.5));
    world.object(1).hp--;
    world.remove(1, Gun);
  });
  assert.deepEqual([await value('Position.x'), await value('Object.hp')], ['-2.5', '2']);
  assert.equal((await lines()).includes('Gun'), false);
});

test('links lead along refs, referrers, the hierarchy and registered objects', async (t) => {
  const { page, run, text } = await openShip(t);
  await run(() => {
    world.object(1).escort = {};
    world.spawnObject('drone', world.object(1).escort);
  });
  const follow = async (line, link) => {
    await run();
    await page.locator(`.line:has(.caption:text-is("${line}")) .link`, { hasText: link }).click();
    assert.equal(await text('.details h3:focus'), link);
  };
  await follow('Gun.owner', '#2');
  await follow('target', '#1 ship');
  await follow('Children', '#3');
  await follow('Parent', '#1 ship');
  await follow('escort', '#4 drone');
});

test('every kind of value can be edited, in entities and in resources', async (t) => {
  const { click, enter, field, run } = await openShip(t);
  const edits = { 'Position.x': '-1e3', 'Position.y': 'NaN', 'Gun.ammo': '255', 'Gun.owner': '#3', 'Cargo.name': '12' };
  for (const [name, text] of Object.entries(edits)) await enter(name, text);
  await field('Gun.armed').check();
  await enter('Cargo.items', '["x", {"n": 5}]');
  await enter('Cargo.any', '7');
  await click('items');
  await click('1');
  await enter('Cargo.items.1.n', '6');
  await field('Object.hp').fill('8');
  await field('Object.hp').blur();
  const read = () => [Position, Gun].map((each) => world.read(1, each));
  assert.deepEqual(await run(read), [
    { x: -1000, y: Number.NaN },
    { ammo: 255, armed: true, target: null, owner: 3 },
  ]);
  const { mesh: _, ...cargo } = await run(() => world.read(1, Cargo));
  assert.deepEqual(cargo, { name: '12', items: ['x', { n: 6 }], any: 7 });
  assert.deepEqual(await run(() => [world.object(1).hp, ...world.referrers(3, Gun, 'owner')]), [8, 1]);

  await run(() => world.setResource(defineComponent('Rules', { wind: [f32(1), f32(2)] })));
  await click('Resources');
  await enter('Rules.wind.1', '4');
  assert.equal(await run(() => world.getResource(world.components.getSchemaByName('Rules')).wind[1]), 4);
});

test('bad input gets a message, stays to be corrected, and changes nothing', async (t) => {
  const { enter, field, press, run, text, value } = await openShip(t);
  const before = await run(() => world.checksum());
  for (const [name, input, message] of [
    ['Position.x', '', /^Position.x.*number/],
    ['Position.x', '1,5', /number/],
    ['Gun.ammo', '256', /\b0\b.*255/],
    ['Gun.ammo', '1.5', /whole number/],
    ['Gun.target', '99', /live entity/],
    ['Gun.target', String(2 ** 32 + 1), /live entity/],
    ['Cargo.items', '[1,', /JSON/],
    ['Cargo.items', '5', /string.*array/],
  ]) {
    const shown = await value(name);
    await enter(name, input);
    assert.match(await text('.status'), message);
    assert.deepEqual([await value(name), await field(name).getAttribute('aria-invalid')], [input, 'true']);
    await press('Escape');
    assert.equal(await value(name), shown);
  }
  assert.equal(await run(() => world.checksum()), before);
});

test('data that JSON would alter has no JSON editor, and a string keeps its line breaks', async (t) => {
  const { enter, field, run, value } = await openShip(t);
  for (const make of [
    () => [Number.NaN],
    () => [undefined],
    () => [world.object(1)],
    () => [new Date()],
    () => Array(2).fill({}),
    () => Array(5000).fill(1),
    () => Object.assign([1], { extra: 2 }),
  ]) {
    await run(`world.get(1, Cargo).items = (${make})()`);
    assert.equal(await field('Cargo.items').count(), 0, String(make));
  }
  await run(() => world.set(1, Cargo, { name: 'a\nb' }));
  await enter('Cargo.name', (await value('Cargo.name')).replace('b', 'c'));
  assert.equal(await run(() => world.get(1, Cargo).name), 'a\nc');
});

test('typing is not overwritten by the game or lost to a restore, and goes to no other entity', async (t) => {
  const { choose, click, field, press, run, value } = await openShip(t);
  await click('items');
  await field('Cargo.items.0').fill('40');
  await run(() => {
    world.get(1, Cargo).items[0] = 5;
    world.restore(world.snapshot());
  });
  assert.equal(await value('Cargo.items.0'), '40');
  await run(() => world.restore(world.snapshot()));
  await press('Enter');
  assert.equal(await run(() => world.get(1, Cargo).items[0]++), 40);
  assert.equal(await value('Cargo.items.0'), '40');
  await field('Cargo.items.0').blur();
  assert.equal(await value('Cargo.items.0'), '41');

  await field('Gun.ammo').fill('1');
  await choose(2);
  await field('Gun.ammo').fill('2');
  await run(() => world.remove(2, Gun));
  await run(() => world.add(2, Gun));
  await field('Gun.ammo').fill('3');
  await run(() => inspector.close());
  assert.deepEqual(await run(() => [1, 2].map((id) => world.get(id, Gun).ammo)), [1, 9]);
});

test("it disables, enables and destroys through the world's hooks, and shows what they throw", async (t) => {
  const { click, rows, run, text } = await openShip(t);
  await click('Disable');
  assert.equal(await run(() => world.isDisabled(3)), true);
  await click('Enable');
  assert.equal(await run(() => world.isDisabled(3)), false);
  await run(() => {
    world.onDestroy((id) => {
      throw new Error(`not ${id}`);
    });
  });
  await click('Destroy');
  assert.deepEqual([await text('.status'), await text('.details h3')], ['Destroy: not 1', '#1 is not alive']);
  assert.deepEqual(await rows(), ['#2', '#3']);
});

test('it survives clear, restore, load and redefine, with its filter and its choice', async (t) => {
  const { click, enter, lines, rows, run, text } = await openShip(t);
  await click('Position 1');
  await run(() => {
    globalThis.snapshot = world.snapshot();
    world.clear();
  });
  assert.deepEqual([await rows(), await lines(), await text('.details h3')], [[], [], '#1 is not alive']);
  await run(() => world.restore(snapshot));
  assert.deepEqual([await rows(), (await lines())[1]], [['#1 ship'], 'x | 0.1']);
  await run(() => {
    const other = new World();
    other.spawnMany(2, Position.with({ x: 5 }));
    load(world, save(other), { components: [Position] });
  });
  assert.deepEqual(await rows(), ['#1', '#2']);
  await run(() => {
    globalThis.Position = defineComponent('Position', { z: u8(1), x: f32(0) });
    redefine(world, [Position]);
  });
  assert.deepEqual(
    [await rows(), await lines()],
    [
      ['#1', '#2'],
      ['Position', 'z | 1', 'x | 5'],
    ],
  );
  await enter('Position.z', '3');
  assert.equal(await run(() => world.get(1, Position).z), 3);
});

test('a long or cyclic object is shown a little at a time', async (t) => {
  const { choose, click, lines } = await openInspector(t, () => {
    const object = { samples: new Float32Array(5e6), text: 'x'.repeat(1e6) };
    object.self = object;
    world.spawnObject('big', object);
  });
  await choose(1);
  await click('self');
  await click('samples');
  const shown = await lines();
  assert.deepEqual([shown[1], shown[51], shown[52]], ['samples | Float32Array(5000000)', '49 | 0', 'Show more']);
  assert.ok(shown.join().length < 2000);
  await click('Show more');
  assert.equal((await lines()).length, shown.length + 50);
});

test('a data field that is not declared as a string can go from a string back to anything else', async (t) => {
  const { enter, run } = await openShip(t);
  for (const text of ['"hi"', 'null', '"3"', '3', '[1]']) {
    await enter('Cargo.any', text);
    assert.deepEqual(await run(() => world.get(1, Cargo).any), JSON.parse(text));
  }
});

test('a message goes at Escape, and when another entity is chosen', async (t) => {
  const { choose, click, enter, page, press, text } = await openShip(t);
  const ways = {
    Escape: () => press('Escape'),
    'Escape in another control': () => press('Tab', 'Escape'),
    'a row': () => choose(2),
    'a link': () => page.locator('.link').first().click(),
    'an id': () => enter('Id', '1'),
    Resources: () => click('Resources'),
  };
  await choose(3);
  for (const [way, leave] of Object.entries(ways)) {
    if (way === 'an id') await choose(2);
    await enter('Gun.ammo', '999');
    assert.match(await page.locator('.status').textContent(), /^Gun.ammo/);
    await leave();
    assert.equal(await text('.status'), '', way);
  }
});

test('an edit that is refused as a click chooses another entity is reported under its own id', async (t) => {
  const { choose, field, run, text } = await openShip(t);
  await field('Gun.ammo').fill('999');
  await field('Gun.armed').click();
  assert.equal(await run(() => world.get(1, Gun).armed), true);
  await field('Gun.ammo').fill('999');
  await choose(2);
  assert.match(await text('.status'), /#1\b.*Gun.ammo.*whole number/);
  await choose(3);
  assert.equal(await text('.status'), '');
});

test('an edit inside an object goes through its proxies, and never wraps', async (t) => {
  const { choose, click, enter, run, text } = await openInspector(t, () => {
    globalThis.writes = [];
    // As in Vue, an inner object is wrapped when it is read.
    const watched = (object) =>
      new Proxy(object, {
        get: (target, key) => (key === 'at' ? watched(target[key]) : target[key]),
        set: (target, key, value) => writes.push(key) && Reflect.set(target, key, value),
      });
    world.spawnObject('script', watched(Object.assign(() => {}, { at: { x: 1 }, bytes: Uint8Array.of(7) })));
  });
  await choose(1);
  await click('at');
  await enter('Object.at.x', '2');
  assert.equal(await run(() => writes.at(-1)), 'x');
  await click('bytes');
  await enter('Object.bytes.0', '300');
  assert.match(await text('.status'), /Uint8Array/);
  assert.equal(await run(() => world.object(1).bytes[0]), 7);
});

test("an Error, a DOM node and the browser's other objects unfold, and an empty one says so", async (t) => {
  const { choose, click, lines, run } = await openInspector(t, () => {
    globalThis.calls = [];
    const spy = () => calls.push('spy');
    class Sprite extends DOMPoint {}
    Object.defineProperties(Sprite.prototype, {
      x: { get: spy },
      bound: { get: spy.bind(null) },
      wrapped: { get: new Proxy(spy, {}) },
    });
    world.spawnObject('bag', {
      error: Object.assign(new RangeError('too far', { cause: 7 }), { code: 'FAR' }),
      domError: new DOMException('gone', 'AbortError'),
      node: document.getElementById('outside'),
      words: document.createTextNode('hello'),
      url: new URL('http://127.0.0.1/map.png'),
      pattern: /a+/,
      sprite: new Sprite(1, 2),
      trap: Object.defineProperty(new Error(), 'stack', { get: spy }),
      promise: Promise.resolve(),
    });
  });
  await choose(1);
  const folded = await lines();
  for (const [name, ...wanted] of [
    ['error', /^message . "too far"/, /^stack . "RangeError: too far/, /^cause . 7/, /^code . FAR/],
    ['domError', /^message . "gone"/, /^name . "AbortError"/],
    ['node', /^nodeName . "BUTTON"/, /^id . "outside"/, /^textContent . "Outside"/, /^childNodes . NodeList/],
    ['words', /^textContent . "hello"/],
    ['url', /^pathname . ".map.png"/],
    ['pattern', /^source . "a\+"/],
    ['sprite', /^y . 2/],
    ['trap', /^stack . a getter/],
    ['promise', /nothing/i],
  ]) {
    await click(name);
    const added = (await lines()).filter((line) => !folded.includes(line));
    for (const pattern of wanted) assert.match(added.find((line) => pattern.test(line)) ?? String(added), pattern);
    assert.ok(added.length < 20, name);
    await click(name);
  }
  assert.deepEqual(await run(() => calls), []);
});
