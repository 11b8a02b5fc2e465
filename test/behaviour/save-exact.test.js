import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, f64, load, ref, save, u32, World } from 'entity-wasm';
import { grid, kernel, vec2 } from 'entity-wasm/kernel';
import { keyOf } from '../../dist/esm/js/base/hash.js';
import { PACKAGE_VERSION } from '../../dist/esm/js/base/version.js';
import { harmlessEdits } from '../support/edits.js';
import { fill, Health, Position, tags } from '../support/helpers.js';
import { storageOrder } from '../support/lists.js';

const Bird = defineComponent('Bird', { x: f32(), y: f32(), trail: u32(), leader: ref({ onDead: 'clear' }) });
const Wide = defineComponent('Wide', { cells: Array(24).fill(f64()) });
const Dice = defineComponent('Dice', { state: u32(), hash: u32() });
const KINDS = tags(5);
const components = [Bird, Wide, Dice, Health, Position, ...KINDS];

/** Returns the function that plays a frame. All that decides it is in the world, and the order of every loop counts. */
function gameIn(world) {
  const birds = world.query(Bird);
  const flock = grid(birds, { cell: 4 }, (bird) => ({ at: vec2(bird) }));
  const fly = kernel(birds, {}, (_, bird) => {
    flock.near(vec2(bird), 3, (_id, other) => {
      bird.trail.assign(bird.trail.mul(31).add(other.trail).add(1));
      vec2(bird).addAssign(vec2(bird).sub(vec2(other)).mul(0.01));
    });
  });
  const roll = (sides) => {
    const dice = world.getResource(Dice);
    dice.state = Math.imul(dice.state, 1664525) + 1013904223;
    return (dice.state >>> 8) % sides;
  };
  function hatch() {
    const parts = [Bird.with({ x: roll(200), y: roll(200), leader: birds.first() }), KINDS[roll(5)]];
    if (roll(4) === 0) parts.push(Wide);
    const way = roll(3);
    if (way === 0) world.spawn(...parts);
    else if (way === 1) world.spawnObject('bird', {}, ...parts);
    else world.add(world.spawn(), ...parts);
  }
  return () => {
    for (let count = roll(100) === 0 ? 1500 : roll(20); count > 0; count--) hatch();
    const odds = roll(150) === 0 ? 2 : 60;
    let hash = 0;
    let previous = null;
    birds.each((id) => {
      hash = (Math.imul(hash, 31) + id) | 0;
      const fate = roll(odds);
      if (fate === 0) world.destroy(id);
      else if (fate === 2 && previous < id) world.setParent(id, previous);
      else if (fate === 3) world.add(id, Health);
      if (fate !== 0) previous = id;
    });
    world.getResource(Dice).hash = hash;
    flock.update();
    fly({});
  };
}

function loaded(text, options, world = new World()) {
  load(world, text, { components, ...options });
  return world;
}

for (const seed of [1, 2]) {
  test(`a game that is saved in mid-play goes on exactly as its world does, with seed ${seed}`, () => {
    const world = new World();
    world.setResource(Dice.with({ state: seed }));
    const play = gameIn(world);
    for (let frame = 0; frame < 300; frame++) play();
    const copy = loaded(save(world));
    const playCopy = gameIn(copy);
    for (let frame = 0; frame < 1000; frame++) {
      play();
      playCopy();
      assert.equal(copy.checksum(), world.checksum(), `frame ${frame}`);
    }
    assert.equal(save(copy), save(world));
  });
}

/** Entity 13 is in the row that entity 3 had. */
function shuffled() {
  const world = new World();
  world.spawnMany(12, Health);
  world.destroy(3);
  world.spawn(Health);
  return world;
}

const STORED = [1, 2, 13, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const PACKED = STORED.toSorted((a, b) => a - b);
const editing = (change) => ({ migrate: (document) => void change(document) });
const withOrder = (order, version = PACKAGE_VERSION) =>
  editing((document) => Object.assign(document.storage, { order, check: keyOf(version, order) }));

test('the storage order outlasts reformatting, and edits that leave the same entities', () => {
  const text = save(shuffled());
  for (const each of [text, ...harmlessEdits(text)]) assert.deepEqual(storageOrder(loaded(each)), STORED);
  const change = ({ entities }) => {
    entities.reverse()[0].components = { Position: { x: 4 } };
  };
  const world = loaded(text, editing(change));
  assert.deepEqual([storageOrder(world), world.get(13, Position).x], [STORED, 4]);
});

test('a save whose entities have been edited loads without its storage order', () => {
  const text = save(shuffled());
  for (const [change, ids] of [
    [({ entities }) => entities.pop(), PACKED.slice(0, -1)],
    [({ entities }) => entities.push({ id: 3, components: { Health: {} } }), [1, 2, 3, ...PACKED.slice(2)]],
    [({ entities }) => Object.assign(entities.at(-1), { id: 3 }), [1, 2, 3, ...PACKED.slice(2, -1)]],
    [(document) => Object.assign(document, { entities: [], nextId: 1 }), []],
  ]) {
    const world = loaded(text, editing(change));
    assert.deepEqual([storageOrder(world), world.query(Health).count], [ids, ids.length]);
  }
});

test('a storage order that is damaged, or from another version, is passed over', () => {
  const source = shuffled();
  const text = save(source);
  const { order } = JSON.parse(text).storage;
  assert.deepEqual(storageOrder(loaded(text, withOrder(order))), STORED);
  const replaced = [undefined, null, 5, 'text', [], {}, { order: 5 }, { order }];
  const malformed = ['', '.', 'x', '9 ', '1 999 1 1 ', '.999 1-2 4-13 ', '.1 1-2 4-13 1 ', '.1 1-2 4-14 ', '.1 13-1 '];
  for (const options of [
    withOrder(order, '0.0.1'),
    editing(({ storage }) => Object.assign(storage, { order: order.replace('13 4-12', '4-12 13') })),
    editing(({ storage }) => storage.check++),
    ...replaced.map((storage) => editing((document) => Object.assign(document, { storage }))),
    ...malformed.map((each) => withOrder(each)),
  ]) {
    const world = loaded(text, options);
    assert.deepEqual([storageOrder(world), world.checksum()], [PACKED, source.checksum()]);
  }
});

test('a short storage order cannot claim much memory', () => {
  const source = new World();
  source.spawnMany(2000, Wide);
  const text = save(source);
  const { reservedBytes } = loaded(text).stats();
  const pageForEach = Array.from({ length: 2000 }, (_, i) => `1 ${i + 1} .`).join('');
  for (const order of ['.1 1-4000000000 ', `.${pageForEach}`, `.${'.'.repeat(16_000)}1 1-2000 `]) {
    const world = loaded(text, withOrder(order));
    assert.deepEqual([world.checksum(), world.stats().reservedBytes], [source.checksum(), reservedBytes]);
  }
});

test('a sparse world keeps its order, and is packed for a world that has no room for that', () => {
  const world = new World();
  world.destroyMany(world.spawnMany(50_000, Wide).filter((id) => id % 2500 !== 0));
  world.spawn(Wide);
  const text = save(world);
  assert.equal(save(loaded(text)), text);
  const small = loaded(text, {}, new World({ initialMemory: 2 ** 20, maxMemory: 2 ** 20 }));
  assert.equal(small.checksum(), world.checksum());
});

test('a full world can be saved', () => {
  const world = new World({ initialMemory: 2 ** 20, maxMemory: 2 ** 20 });
  fill(world, Position);
  assert.deepEqual(storageOrder(loaded(save(world))), storageOrder(world));
});

test('a partial save has no storage order, and a merge does not use one', () => {
  const world = shuffled();
  const partial = save(world, { only: [13, 4] });
  assert.deepEqual([JSON.parse(partial).storage, storageOrder(loaded(partial))], [undefined, [4, 13]]);
  const merged = loaded(save(world), { merge: true }, shuffled());
  assert.deepEqual(storageOrder(merged), [...STORED, ...STORED.map((_, i) => 14 + i)]);
});
