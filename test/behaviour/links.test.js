import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, Entity, load, redefine, ref, save, World } from 'entity-wasm';
import { kernel, noEntity } from 'entity-wasm/kernel';
import { collect, fill, NOT_IDS, Position, refuses, refusesCalls, Target } from '../support/helpers.js';

const Owned = defineComponent('Owned', { by: ref({ onDead: 'destroy' }) });
const Chasing = defineComponent('Chasing', { prey: ref({ onDead: 'remove' }), speed: 1 });
const Likes = defineComponent('Likes', { whom: ref({ onDead: 'clear' }) });
const Hands = defineComponent('Hands', { holding: [ref({ onDead: 'clear' }), ref()] });
const Bond = defineComponent('Bond', { a: ref({ onDead: 'destroy' }), b: ref({ onDead: 'destroy' }), strength: 1 });
const components = [Owned, Chasing, Likes, Hands, Bond];

const referrers = (world, ...args) => [...world.referrers(...args)];

/** A cascade runs in C alone, or a step at a time when there are hooks. */
function testBothWays(name, body, config) {
  test(name, () => body(new World(config)));
  test(`${name}, with a hook`, () => {
    const world = new World(config);
    world.onDestroy(() => {});
    return body(world);
  });
}

testBothWays('a death clears, removes or destroys, disabled holders too', (world) => {
  const target = world.spawn();
  const [item, hunter, fan] = [
    Owned.with({ by: target }),
    Chasing.with({ prey: target }),
    Likes.with({ whom: target }),
  ].map((part) => world.spawn(part, Position));
  for (const id of [item, hunter]) world.disable(id);
  assert.equal(world.destroy(target), true);
  assert.deepEqual([...world.entities()], [hunter, fan]);
  assert.deepEqual([world.has(hunter, Chasing), world.has(hunter, Position)], [false, true]);
  assert.deepEqual(world.read(fan, Likes), { whom: null });
});

testBothWays('a call counts only the entities that it was given', (world) => {
  const owner = world.spawn();
  const items = world.spawnMany(5, Owned.with({ by: owner }));
  assert.equal(world.destroyMany([owner, items[3]]), 2);
  assert.equal(world.count, 0);
});

testBothWays('a long chain and a cycle are destroyed whole', (world) => {
  const first = world.spawn(Owned);
  let last = first;
  for (let i = 1; i < 100_000; i++) last = world.spawn(Owned.with({ by: last }));
  world.set(first, Owned, { by: last });
  const selfish = world.spawn(Owned);
  world.get(selfish, Owned).by = selfish;
  world.destroy(first + 50_000);
  assert.deepEqual([...world.entities()], [selfish]);
  world.destroy(selfish);
  assert.equal(world.count, 0);
});

testBothWays('a link with two refs dies with either end', (world) => {
  const [x, y, z] = world.spawnMany(3);
  const bonds = [
    [x, y],
    [y, z],
    [z, x],
  ].map(([a, b]) => world.spawn(Bond.with({ a, b })));
  assert.deepEqual(referrers(world, y, Bond), [bonds[0], bonds[1]]);
  assert.deepEqual(referrers(world, y, Bond, 'a'), [bonds[1]]);
  world.destroy(y);
  assert.deepEqual([...world.query(Bond)], [bonds[2]]);
});

testBothWays('a cascade lets go of objects and attachments', async (world) => {
  const Tether = defineComponent('Tether', { to: ref({ onDead: 'remove' }), rope: () => ({}) });
  const owner = world.spawn();
  const weak = (object) => new WeakRef(object);
  // More than one batch of handles.
  const kept = Array.from({ length: 5000 }, () =>
    weak(world.object(world.spawnObject('item', {}, Owned.with({ by: owner })))),
  );
  world.destroy(owner);
  const post = world.spawn();
  kept.push(weak(world.get(world.spawn(Tether.with({ to: post })), Tether).rope));
  world.destroy(post);
  await collect();
  assert.equal(kept.filter((each) => each.deref()).length, 0);
  assert.equal(world.count, 1);
});

testBothWays('the first ref to react decides, so removing a component can spare its entity', (world) => {
  const Leash = defineComponent('Leash', { owner: ref({ onDead: 'destroy' }), post: ref({ onDead: 'remove' }) });
  const survives = (order) => {
    const ends = world.spawnMany(2);
    const dog = world.spawn(Leash.with({ owner: ends[0], post: ends[1] }));
    world.destroyMany(order.map((i) => ends[i]));
    return world.isAlive(dog);
  };
  assert.deepEqual([survives([0, 1]), survives([1, 0])], [false, true]);
});

testBothWays(
  'neither writing a ref nor a cascade needs memory',
  (world) => {
    const owners = [world.spawn(), world.spawn()];
    fill(world, Owned.with({ by: owners[0] }));
    const items = world.query(Owned).ids();
    assert.deepEqual(world.referrers(owners[0], Owned), items);
    for (const id of items) world.set(id, Owned, { by: id % 2 ? id - 1 : owners[1] });
    world.destroyMany(owners);
    assert.equal(world.count, 0);
  },
  { initialMemory: 2 ** 20, maxMemory: 2 ** 20 },
);

test('holders go by order of death, then id, then component name, then path, and read the ref as null', () => {
  const world = new World();
  const [early, late] = world.spawnMany(2);
  const a = world.spawn(Owned.with({ by: late }));
  const b = world.spawn(Owned.with({ by: early }), Chasing.with({ prey: early }));
  const c = world.spawn(Owned.with({ by: a }));
  const d = world.spawn(Owned.with({ by: early }));
  const log = [];
  world.onDestroy((id) => log.push(['destroy', id, world.read(id, Owned)?.by]));
  world.onRemove(Chasing, (id) => log.push(['remove', id, world.read(id, Chasing).prey]));
  world.destroyMany([early, late]);
  const given = [early, late].map((id) => ['destroy', id, undefined]);
  assert.deepEqual(log, [...given, ['remove', b, null], ...[b, d, a, c].map((id) => ['destroy', id, null])]);
});

test('a holder that a hook has pointed elsewhere is spared', () => {
  const world = new World();
  const [owner, heir] = world.spawnMany(2);
  const items = world.spawnMany(3, Owned.with({ by: owner }));
  world.onDestroy((id) => id === items[0] && world.set(items[2], Owned, { by: heir }));
  world.destroy(owner);
  assert.deepEqual([...world.entities()], [heir, items[2]]);
});

test('a destroy in a hook has finished its own cascade when it returns, and a throw stops nothing', () => {
  const world = new World();
  const [outer, inner] = world.spawnMany(2);
  const [first, second] = world.spawnMany(2, Owned.with({ by: outer }));
  const nested = world.spawn(Owned.with({ by: inner }));
  world.onDestroy((id) => {
    if (id !== first) return;
    world.destroy(inner);
    throw new Error(`${world.isAlive(nested)} ${world.isAlive(second)}`);
  });
  assert.throws(() => world.destroy(outer), /^Error: false true$/);
  assert.equal(world.count, 0);
});

test("a destroy in a hook leaves the outer cascade's holders for their turn", () => {
  const world = new World();
  const [outer, inner] = world.spawnMany(2);
  const [first, second] = world.spawnMany(2, Owned.with({ by: outer }));
  const innerHolder = world.spawn(Owned.with({ by: inner }));
  const grandchild = world.spawn(Owned.with({ by: first }));
  const seen = [];
  world.onDestroy((id) => {
    seen.push(id);
    if (id === second) world.destroy(inner);
  });
  world.destroy(outer);
  assert.deepEqual(seen, [outer, first, second, inner, innerHolder, grandchild]);
});

test('holders go in id order, whatever order their refs were written in', () => {
  const world = new World();
  const target = world.spawn();
  const holders = [...world.spawnMany(5000)];
  // A prime stride visits each holder once.
  for (const i of holders.keys()) world.add(holders[(i * 1237) % holders.length], Owned.with({ by: target }));
  const seen = [];
  world.onRemove(Owned, (id) => seen.push(id));
  world.destroy(target);
  assert.deepEqual(seen, holders);
});

test('components go by name also when some were first used before a restore, and some after', () => {
  const world = new World();
  const [A, B, C, D] = [...'ABCD'].map((name) => defineComponent(name, { to: ref({ onDead: 'remove' }) }));
  const target = world.spawn();
  const holder = world.spawn(D.with({ to: target }), B.with({ to: target }));
  const snapshot = world.snapshot();
  world.spawn(A);
  world.restore(snapshot);
  world.add(holder, C.with({ to: target }));
  const seen = [];
  for (const component of [D, C, B]) world.onRemove(component, () => seen.push(component.name));
  world.destroy(target);
  assert.deepEqual(seen, ['B', 'C', 'D']);
});

test('resets, dead ids and resources set off nothing', () => {
  const world = new World();
  const [dead, owner] = world.spawnMany(2);
  world.destroy(dead);
  const orphan = world.spawn(Owned.with({ by: dead }));
  const item = world.spawn(Owned.with({ by: owner }));
  world.setResource(Owned.with({ by: owner }));
  world.setResource(Chasing);
  world.getResource(Chasing).prey = owner;
  const [snapshot, text] = [world.snapshot(), save(world)];
  for (const reset of [() => {}, () => world.restore(snapshot), () => load(world, text)]) {
    reset();
    assert.deepEqual(referrers(world, owner, Owned), [item]);
    world.destroy(owner);
    assert.deepEqual([...world.entities()], [orphan]);
    assert.deepEqual([world.getResource(Owned).by, world.getResource(Chasing).prey], [null, null]);
  }
});

test('a merged save, and a batch that points at one of its own, are indexed', () => {
  const source = new World();
  source.spawnMany(3, Owned.with({ by: 3 }));
  assert.deepEqual(referrers(source, 3, Owned), [1, 2, 3]);
  const world = new World();
  world.spawnMany(10);
  load(world, save(source), { components, merge: true });
  assert.deepEqual(referrers(world, 13, Owned), [11, 12, 13]);
  world.destroy(13);
  assert.equal(world.count, 10);
});

test('Entity.remove cascades, and so does a spawn that is taken back after its setter has used the id', () => {
  const { world } = Entity;
  const ship = Entity.create('ship', {});
  const turret = Entity.create('turret', {}, Owned.with({ by: ship }));
  Entity.remove(ship);
  assert.equal(Entity.get(turret), null);
  const object = {
    set eid(id) {
      world.spawn(Owned.with({ by: id }));
      throw new Error('from the setter');
    },
  };
  assert.throws(() => Entity.create('ship', object), /from the setter/);
  assert.equal(world.count, 0);
});

test('referrers lists each holder once and in id order, for plain and indexed refs, few or many', () => {
  for (const count of [5, 2048, 2049, 9000]) {
    const world = new World();
    const [target, other] = world.spawnMany(2);
    const ids = [...world.spawnMany(count, Hands, Target)];
    for (const id of ids.toReversed()) {
      world.get(id, Hands).holding = [id % 3 ? target : other, id % 2 ? target : null];
      world.set(id, Target, { id: target });
    }
    world.disable(ids[1]);
    assert.deepEqual(referrers(world, target, Target), ids);
    assert.deepEqual(
      referrers(world, target, Hands, 'holding.0'),
      ids.filter((id) => id % 3),
    );
    assert.deepEqual(
      referrers(world, target, Hands, 'holding.1'),
      ids.filter((id) => id % 2),
    );
    assert.deepEqual(
      referrers(world, target, Hands),
      ids.filter((id) => id % 3 || id % 2),
    );
  }
});

test('referrers of what is absent is an empty list', () => {
  const world = new World();
  const [target, dead] = world.spawnMany(2);
  world.spawn(Likes.with({ whom: target }), Target.with({ id: dead }));
  world.spawn(Likes, Target);
  world.destroy(dead);
  for (const id of [dead, 99, ...NOT_IDS])
    assert.deepEqual(
      [Likes, Target].flatMap((each) => referrers(world, id, each)),
      [],
    );
  for (const component of [Owned, Position]) assert.deepEqual(world.referrers(target, component), new Uint32Array(0));
  assert.equal(world.components.has(Owned), false);
});

test('the memory of the index is given back', () => {
  const world = new World();
  const owner = world.spawn();
  world.spawnMany(200_000, Owned.with({ by: owner }));
  world.destroy(owner);
  assert.ok(world.stats().usedBytes < 100_000, `${world.stats().usedBytes}`);
});

test('a change of onDead is a change of fields to redefine, which keeps the links', () => {
  const world = new World();
  const target = world.spawn();
  const holder = world.spawn(Target.with({ id: target }));
  redefine(world, [defineComponent('Target', { id: ref({ onDead: 'destroy' }) })]);
  refuses('COMPONENT_NAME_CONFLICT', () => world.get(holder, Target), /redefine/);
  const Gentler = defineComponent('Target', { id: ref({ onDead: 'remove' }) });
  redefine(world, [Gentler]);
  assert.deepEqual(referrers(world, target, Gentler), [holder]);
  world.destroy(target);
  assert.deepEqual([world.isAlive(holder), world.has(holder, Gentler)], [true, false]);
});

test('a kernel reads through an indexed ref, and cannot assign one', () => {
  const world = new World();
  const prey = world.spawn(Position.with({ x: 4 }));
  const hunter = world.spawn(Chasing.with({ prey }));
  kernel(world.query(Chasing), {}, (_, chasing) => chasing.speed.assign(chasing.prey.get(Position).x))();
  assert.equal(world.get(hunter, Chasing).speed, 4);
  const assigning = () => kernel(world.query(Chasing), {}, (_, chasing) => chasing.prey.assign(noEntity));
  refuses('INVALID_ARGUMENT', assigning, /Chasing.prey.*onDead/);
});

test('mistakes with links are explained', () => {
  const world = new World();
  refusesCalls([
    [() => ref({ onDead: 'cascade' }), /clear.*remove.*destroy.*"cascade"/],
    [() => ref({ ondead: 'destroy' }), /"ondead".*onDead/],
    [() => world.referrers(1, Hands, 'holding'), /holding.0, holding.1/],
    [() => world.referrers(1, Chasing, 'speed'), /prey.*"speed"/],
    [() => world.referrers(1, Position, 'x'), /Position.*"x"/],
    [() => world.referrers(1), /a component/],
  ]);
  refuses('INVALID_ARGUMENT', () => ref('destroy'), /ref.*onDead/);
  assert.deepEqual(defineComponent('Pair', { of: [{}, {}].map(ref) }).fields, { of: ['ref', 'ref'] });
});
