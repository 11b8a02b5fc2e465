// The Fields that get and each give, and the calls that read and set a whole component.
import loose from 'node:assert';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, Entity, f32, u16, World } from 'entity-wasm';
import {
  Cargo,
  Frozen,
  Health,
  Position,
  refuses,
  refusesUnchanged,
  smallWorld,
  Velocity,
  values,
} from '../support/helpers.js';

const placed = () => defineComponent('Placed', { at: { x: f32(0), y: f32(0) }, pair: [f32(0), f32(0)] });
const isStale = (use) => refuses('ENTITY_NOT_ALIVE', use, /world\.get/);

function worldOf(...xs) {
  const world = new World();
  for (const x of xs) world.spawn(Position.with({ x }));
  return world;
}

const xsOf = (world) => Array.from(world.entities(), (id) => world.get(id, Position).x);

test('a Fields from each throws once the loop has moved on', () => {
  let best;
  const query = worldOf(1, 9, 5).query(Position);
  isStale(() => query.each((_, p) => (best = !best || p.x > best.x ? p : best)));
});

test('a Fields from each throws during the next 1,020 visits, across pages too', () => {
  const world = new World();
  world.spawnMany(3000, Position);
  const kept = [];
  world.query(Position).each((_, p) => {
    for (const age of [1, 32, 512, 1020]) if (age <= kept.length) isStale(() => kept.at(-age).x);
    kept.push(p);
  });
  assert.equal(kept.length, 3000);
});

test('a Fields from each throws after its loop, and in the loop of the next frame', () => {
  for (const xs of [[1], [1, 9, 5]]) {
    const world = worldOf(...xs);
    const kept = [];
    world.query(Position).each((_, p) => kept.push(p));
    const useAll = () => {
      for (const p of kept) for (const use of [() => p.x, () => (p.x = 0), () => p.toJSON()]) isStale(use);
    };
    useAll();
    world.query(Position).each(useAll);
    assert.deepEqual(xsOf(world), xs);
  }
});

test('every Fields of a callback goes stale, however many components the query has, also after a throw', () => {
  const all = [Position, Velocity, Health, Cargo];
  const world = new World();
  world.spawn(...all);
  for (let count = 1; count <= all.length; count++) {
    let kept;
    const keepAndThrow = (_, ...fields) => {
      kept = fields;
      throw new RangeError();
    };
    assert.throws(() => world.query(...all.slice(0, count)).each(keepAndThrow), RangeError);
    assert.equal(kept.length, count);
    for (const fields of kept) isStale(() => values(fields));
  }
});

test('in nested loops over one component, the outer Fields stays valid and the inner one goes stale', () => {
  const query = worldOf(1, 2, 3).query(Position);
  const pairs = [];
  query.each((_, outer) => {
    let kept;
    query.each((_, inner) => {
      pairs.push(10 * outer.x + inner.x);
      kept = inner;
    });
    isStale(() => kept.x);
  });
  assert.deepEqual(pairs, [11, 12, 13, 21, 22, 23, 31, 32, 33]);
});

test('in an async callback, a Fields works until the first await', async () => {
  const world = worldOf(1, 2, 3);
  const pending = [];
  const callback = async (_, p) => {
    p.x *= 10;
    await null;
    isStale(() => (p.x = 0));
  };
  world.query(Position).each((id, p) => pending.push(callback(id, p)));
  await Promise.all(pending);
  assert.deepEqual(xsOf(world), [10, 20, 30]);
});

test('a group kept from each stays on its own entity', () => {
  const [world, Placed] = [new World(), placed()];
  world.spawnMany(2500, Placed);
  const kept = new Map();
  world.query(Placed).each((id, { at }) => kept.set(id, at));
  for (const [id, at] of kept) at.x = id;
  for (const id of world.entities()) assert.equal(world.read(id, Placed).at.x, id);
});

test('Fields are deeply equal exactly when their values are', () => {
  const world = new World();
  const parts = [
    ...[0, -0, 1, NaN].map((x) => Position.with({ x })),
    Position.with({ y: 1 }),
    ...['a', 'b', 'a", b: "'].map((name) => Cargo.with({ name })),
    ...[1, '1', true, 'true', 'null', [], {}, [0], [-0], { a: [1] }, { a: [2] }].map((any) => Cargo.with({ any })),
    Cargo,
  ];
  const viewsOf = () =>
    parts.map((part) => {
      const id = world.spawn(part);
      return world.get(id, Position) ?? world.get(id, Cargo);
    });
  const [left, right] = [viewsOf(), viewsOf()];
  for (const [i, a] of left.entries()) {
    for (const [j, b] of right.entries()) (i === j ? assert.deepEqual : assert.notDeepEqual)(a, b);
  }
});

test('groups, and Fields with groups, are deeply equal exactly when their values are', () => {
  const [world, Placed] = [new World(), placed()];
  const [a, b] = Array.from(world.spawnMany(2, Placed), (id) => world.get(id, Placed));
  assert.deepEqual([a, a.at, a.pair], [b, b.at, b.pair]);
  b.pair[1] = 1;
  assert.notDeepEqual(a, b);
  assert.notDeepEqual(a.pair, b.pair);
  assert.deepEqual(a.at, b.at);
});

test('Fields from get and from each compare by their values, across worlds too', () => {
  const other = worldOf(1, 2, 3);
  const query = worldOf(1, 2).query(Position);
  query.each((id, p) => {
    assert.deepEqual(p, other.get(id, Position));
    assert.notDeepEqual(p, other.get(id + 1, Position));
  });
});

test('a registry that holds entities is not deeply equal to {}', () => {
  Entity.create('ship', {});
  // The strict form would tell them apart by their prototypes alone.
  loose.notDeepEqual(Entity._registry, {});
});

test('different worlds, queries and snapshots are not deeply equal', () => {
  const [a, b] = [worldOf(1), worldOf(2)];
  assert.notDeepEqual(a, b);
  assert.notDeepEqual(a.query(Position), a.query(Health));
  assert.notDeepEqual(a.snapshot(), b.snapshot());
});

test('read gives a plain copy that survives structuredClone and the entity', () => {
  const world = new World();
  const id = world.spawn(Cargo.with({ name: 'a', items: [{ n: 1 }] }));
  const copy = world.read(id, Cargo);
  world.get(id, Cargo).items[0].n = 2;
  world.destroy(id);
  assert.deepEqual([copy, structuredClone(copy)], Array(2).fill({ name: 'a', items: [{ n: 1 }], any: null }));
});

test('read gives attachments by reference, and null for what is absent', () => {
  const Drawn = defineComponent('Drawn', { mesh: () => ({}) });
  const world = new World();
  const id = world.spawn(Drawn, Frozen);
  assert.equal(world.read(id, Drawn).mesh, world.get(id, Drawn).mesh);
  assert.deepEqual([world.read(id, Frozen), world.read(id, Health)], [{}, null]);
  world.setResource(Drawn);
  for (const absent of [0, 2, null, undefined, '1']) assert.equal(world.read(absent, Drawn), null);
});

/** Values for Position, whose `y` does something first. */
const withGetter = (action) => ({
  x: 1,
  get y() {
    action();
    return 2;
  },
});

test('a getter among the values of set may call set', () => {
  const world = worldOf(0, 0);
  const setOther = () => world.set(2, Position, { x: 8, y: 9 });
  setOther();
  world.set(1, Position, withGetter(setOther));
  assert.deepEqual(values(world.get(1, Position)), { x: 1, y: 2 });
  assert.deepEqual(values(world.get(2, Position)), { x: 8, y: 9 });
});

test('set reaches its entity after a getter has grown the memory', () => {
  const world = smallWorld();
  const id = world.spawn(Position);
  const grow = () => [world.add(id, Health), world.spawnMany(100_000, Position, Velocity)];
  world.set(id, Position, withGetter(grow));
  assert.deepEqual(values(world.get(id, Position)), { x: 1, y: 2 });
});

test('set writes nothing if a getter has taken its component or entity away', () => {
  const world = worldOf(0, 0);
  const [remove, replace] = [() => world.remove(1, Position), () => [world.destroy(2), world.spawn(Position)]];
  refuses('COMPONENT_MISSING', () => world.set(1, Position, withGetter(remove)));
  refuses('ENTITY_NOT_ALIVE', () => world.set(2, Position, withGetter(replace)));
  assert.deepEqual(values(world.get(3, Position)), { x: 0, y: 0 });
});

for (const width of [32, 33, 70, 1025, 2100]) {
  test(`set writes the given fields of a component with ${width} columns, and no others`, () => {
    const filled = (valueAt) => Object.fromEntries(Array.from({ length: width }, (_, i) => [`f${i}`, valueAt(i)]));
    const Wide = defineComponent('Wide', filled(u16));
    const world = new World();
    const [id, other] = world.spawnMany(2, Wide);
    const all = filled((i) => i + 5000);
    world.set(other, Wide, all);
    const wanted = filled((i) => i);
    for (const some of [{ f0: 7 }, { [`f${width - 1}`]: 8, f31: 9 }, {}]) {
      world.set(id, Wide, some);
      assert.deepEqual(values(world.get(id, Wide)), Object.assign(wanted, some));
    }
    const lastIsBad = filled((i) => (i < width - 1 ? 1 : 'bad'));
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => world.set(id, Wide, lastIsBad));
    assert.deepEqual(values(world.get(other, Wide)), all);
  });
}
