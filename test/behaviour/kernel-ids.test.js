import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Disabled, defineComponent, f32, i8, load, not, redefine, ref, u32 } from 'entity-wasm';
import { entityId, kernel, noEntity, pack, parentId } from 'entity-wasm/kernel';
import { Dice } from '../support/dice.js';
import { Frozen, Health, refuses, smallWorld, Target } from '../support/helpers.js';
import { storageOrder } from '../support/lists.js';

const Cell = defineComponent('Cell', { n: 0, to: ref() });
const column = (world, ids, field = 'n') => Array.from(ids, (id) => world.get(id, Cell)[field]);
const where = (world, condition) => [...kernel(world.query(Cell), {}, (_, cell) => condition(cell))()];

/** Each entity is the parent of the next. */
function chain(world, ids) {
  // From the far end, so that each new parent has no ancestors to check for a cycle.
  for (let i = ids.length - 1; i > 0; i--) world.setParent(ids[i], ids[i - 1]);
  return ids;
}

/** Adds each parent's new `n` to its children's. */
const accumulate = (query) => kernel(query, {}, (_, { n }) => n.addAssign(parentId.get(Cell).n));

test('get sees fields as they were when the call began, whichever entity runs first', () => {
  const world = smallWorld();
  const ring = new Dice(1).shuffled(world.spawnMany(2500, Cell));
  for (const [i, id] of ring.entries()) world.set(id, Cell, { n: i, to: ring[(i + 1) % 2500] });
  const shift = kernel(world.query(Cell), {}, (_, { n, to }) => n.assign(to.get(Cell).n));
  shift();
  shift();
  assert.deepEqual(
    column(world, ring),
    ring.map((_, i) => (i + 2) % 2500),
  );
});

test('a ref that is read through get is as it was when the call began too', () => {
  const world = smallWorld();
  const ids = world.spawnMany(1500, Cell);
  for (const id of ids) world.set(id, Cell, { to: id - 1 });
  kernel(world.query(Cell), {}, (_, { to }) => to.assign(to.get(Cell).to))();
  assert.deepEqual(
    column(world, ids, 'to'),
    Array.from(ids, (id) => (id > 2 ? id - 2 : null)),
  );
});

test("get on an entity's own id does not see what the body has assigned", () => {
  const world = smallWorld();
  const id = world.spawn(Cell.with({ n: 1 }));
  kernel(world.query(Cell), {}, (_, { n }) => {
    n.assign(20);
    n.addAssign(entityId.get(Cell).n);
  })();
  assert.deepEqual(column(world, [id]), [21]);
});

test('get follows the id as it was when get was called', () => {
  const world = smallWorld();
  const [first, second] = [1, 2].map((hp) => world.spawn(Health.with({ hp })));
  const id = world.spawn(Cell.with({ to: first }), Target.with({ id: second }));
  kernel(world.query(Cell, Target), {}, (_, { n, to }, target) => {
    const earlier = to.get(Health);
    to.assign(target.id);
    n.assign(earlier.hp.mul(10).add(to.get(Health).hp));
  })();
  assert.deepEqual(column(world, [id]), [12]);
});

test('no result depends on the order of storage', () => {
  const outcomes = [0, 1, 2].map((layout) => {
    const [world, dice] = [smallWorld(), new Dice(4)];
    // Entities with other components lie in other pages.
    for (let i = 0; i < 3000; i++) world.spawn(Cell, ...(layout && i % (layout + 1) === 0 ? [Frozen] : []));
    const ids = dice.shuffled(world.entities());
    for (const [i, id] of ids.entries()) {
      world.set(id, Cell, { n: dice.fraction(), to: dice.pick(ids) });
      if (i > 0) world.setParent(id, ids[dice.below(i)]);
    }
    const step = kernel(world.query(Cell), {}, (_, { n, to }) => {
      n.assign(n.add(to.get(Cell).n).add(parentId.get(Cell).n).fract());
      to.assign(n.lessThan(0.5).select(to.get(Cell).to, parentId));
      return { low: n.lessThan(0.2), most: n.highest() };
    });
    const order = storageOrder(world);
    return { order, results: [step(), step(), column(world, ids), column(world, ids, 'to')] };
  });
  for (const { order, results } of outcomes.slice(1)) {
    assert.notDeepEqual(order, outcomes[0].order);
    assert.deepEqual(results, outcomes[0].results);
  }
});

test('get gives the defaults where there is no such entity or component', () => {
  const world = smallWorld();
  const fields = { a: f32(0.1), b: 0.1, small: { c: i8(-5), d: u32(4e9) }, on: true, to: ref() };
  const [Stats, Copy] = [defineComponent('Stats', fields), defineComponent('Copy', fields)];
  const given = { a: 1, b: 2, small: { c: 3, d: 4 }, on: false, to: 1 };
  const [whole, bare, stripped, dead] = [
    world.spawn(Stats.with(given)),
    world.spawn(),
    ...world.spawnMany(2, Stats.with(given)),
  ];
  const ids = [whole, bare, stripped, dead, null, 4e9].map((id) =>
    world.spawn(Target.with({ id }), Copy.with({ ...given, a: 9, b: 9 })),
  );
  world.remove(stripped, Stats);
  world.destroy(dead);
  kernel(world.query(Target, Copy), {}, (_, target, copy) => {
    const stats = target.id.get(Stats);
    for (const key of ['a', 'b', 'on', 'to']) copy[key].assign(stats[key]);
    for (const key of ['c', 'd']) copy.small[key].assign(stats.small[key]);
  })();
  const defaults = { a: Math.fround(0.1), b: 0.1, small: { c: -5, d: 4e9 }, on: true, to: null };
  assert.deepEqual(
    ids.map((id) => world.read(id, Copy)),
    [given, ...new Array(5).fill(defaults)],
  );
});

test('get and has work before the world has the component and after, and register nothing', () => {
  const world = smallWorld();
  const id = world.spawn(Cell.with({ to: 1 }));
  const look = kernel(world.query(Cell), {}, (_, { to }) => ({
    hp: to.get(Health).hp.sum(),
    has: to.has(Health).count(),
  }));
  assert.deepEqual([look(), world.components.count], [{ hp: 100, has: 0 }, 1]);
  world.add(id, Health.with({ hp: 3 }));
  assert.deepEqual(look(), { hp: 3, has: 1 });
});

test("no entity does not read as the world's resource", () => {
  const world = smallWorld();
  world.setResource(Health.with({ hp: 1 }));
  world.spawn(Cell);
  const sees = (id) => id.has(Health).or(id.exists()).or(id.get(Health).hp.notEqual(100));
  assert.deepEqual(
    where(world, ({ to }) => sees(to).or(sees(parentId)).or(sees(noEntity))),
    [],
  );
});

test('after redefine, get gives the new defaults', () => {
  const world = smallWorld();
  const [Old, New] = [
    defineComponent('Mass', { kg: f32(1), age: 2 }),
    defineComponent('Mass', { age: 20, kg: f32(10) }),
  ];
  const ids = [null, world.spawn(Old)].map((to) => world.spawn(Cell.with({ to })));
  const weigh = kernel(world.query(Cell), {}, (_, { n, to }) => n.assign(to.get(Old).kg.add(to.get(Old).age)));
  weigh();
  assert.deepEqual(column(world, ids), [3, 3]);
  redefine(world, [New]);
  weigh();
  assert.deepEqual(column(world, ids), [30, 3]);
});

test('a kernel that gets a definition which redefine has replaced throws, naming redefine', () => {
  const world = smallWorld();
  const Old = defineComponent('Mass', { kg: f32(1) });
  world.spawn(Cell);
  const calls = [(to) => to.get(Old).kg.sum(), (to) => to.has(Old)].map((look) =>
    kernel(world.query(Cell), {}, (_, { to }) => look(to)),
  );
  redefine(world, [defineComponent('Mass', { tonnes: 1 })]);
  for (const call of calls) refuses('COMPONENT_NAME_CONFLICT', call, /redefine/);
});

test('a dead id is noEntity', () => {
  const world = smallWorld();
  const [alive, dead, alsoDead] = world.spawnMany(3, Health);
  const ids = [alive, dead, null].map((to) => world.spawn(Cell.with({ to }), Target.with({ id: alsoDead })));
  world.destroyMany([dead, alsoDead]);
  // These take the rows of the dead.
  world.spawnMany(2, Health);
  for (const isAlive of [
    (to) => to.exists(),
    (to) => to.has(Health),
    (to) => to.notEqual(noEntity),
    (to) => to.notEqual(entityId.get(Target).id),
  ]) {
    assert.deepEqual(
      where(world, ({ to }) => isAlive(to)),
      [ids[0]],
      `${isAlive}`,
    );
  }
});

test('a dead id that is assigned stays noEntity when an entity is later given that id', () => {
  const world = smallWorld();
  const id = world.spawn(Cell, Target.with({ id: 2 }));
  kernel(world.query(Cell, Target), {}, (_, { to }, target) => to.assign(target.id))();
  assert.deepEqual([world.spawn(), world.get(id, Cell).to], [2, null]);
});

test('ids past 2^31 are read, listed and packed whole', () => {
  const world = smallWorld();
  const [low, high] = [5, 2 ** 32 - 2];
  const entities = [
    { id: low, components: { Cell: { n: 1, to: high } } },
    { id: high, components: { Cell: { n: 20, to: low } } },
  ];
  const text = JSON.stringify({ format: 'entity-wasm', version: 1, nextId: high + 1, entities });
  load(world, text, { components: [Cell] });
  world.setParent(low, high);
  const gather = kernel(world.query(Cell), {}, (_, { n, to }) => {
    n.addAssign(to.get(Cell).n.add(parentId.get(Cell).n));
    return to.exists();
  });
  assert.deepEqual([...gather({}, [high, low])], [low, high]);
  const out = new Float64Array(8);
  pack(world.query(Cell), {}, (_, { n, to }) => [entityId, to, parentId, n])(out, {}, [high, low]);
  assert.deepEqual([...out], [high, low, 0, 21, low, high, high, 42]);
});

test('a disabled entity exists and can be read, and has tells tags and Disabled', () => {
  const world = smallWorld();
  const targets = [world.spawn(Health.with({ hp: 1 }), Disabled), world.spawn(Frozen)];
  const [first, second] = targets.map((to) => world.spawn(Cell.with({ to })));
  assert.deepEqual(
    where(world, ({ to }) => to.exists()),
    [first, second],
  );
  assert.deepEqual(
    where(world, ({ to }) => to.get(Health).hp.equal(1).and(to.has(Disabled))),
    [first],
  );
  assert.deepEqual(
    where(world, ({ to }) => to.has(Frozen)),
    [second],
  );
});

test('a plain ref can be assigned any id', () => {
  const world = smallWorld();
  const [parent, other] = world.spawnMany(2);
  const id = world.spawn(Cell, Target.with({ id: other }));
  world.setParent(id, parent);
  const assigned = [() => entityId, () => parentId, (target) => target.id, () => noEntity, () => null].map((idOf) => {
    kernel(world.query(Cell, Target), {}, (_, { to }, target) => to.assign(idOf(target)))();
    return world.get(id, Cell).to;
  });
  assert.deepEqual(assigned, [id, parent, other, null, null]);
});

test("parentId.get sees the parent's new values, down a chain of any depth and in any order of ids", () => {
  for (const arrange of [(ids) => ids, (ids) => ids.reverse(), (ids) => new Dice(2).shuffled(ids)]) {
    const world = smallWorld();
    const ids = chain(world, arrange([...world.spawnMany(20_000, Cell.with({ n: 1 }))]));
    accumulate(world.query(Cell))();
    assert.ok(column(world, ids).every((n, depth) => n === depth + 1));
  }
});

test('a parent that does not run gives its stored values, or the defaults if it lacks the component', () => {
  const world = smallWorld();
  const ids = chain(world, world.spawnMany(7, Cell.with({ n: 1 })).reverse());
  world.add(ids[2], Frozen, Cell.with({ n: 10 }));
  world.remove(ids[4], Cell);
  accumulate(world.query(Cell, not(Frozen)))();
  assert.deepEqual(
    Array.from(ids, (id) => world.get(id, Cell)?.n),
    [1, 2, 10, 11, undefined, 1, 2],
  );
});

test('a disabled parent and its descendants run only for a query that includes them', () => {
  const world = smallWorld();
  const ids = chain(world, world.spawnMany(4, Cell.with({ n: 1 })).reverse());
  world.disable(ids[2]);
  accumulate(world.query(Cell))();
  assert.deepEqual(column(world, ids), [1, 2, 1, 1]);
  accumulate(world.query(Cell).includeDisabled())();
  assert.deepEqual(column(world, ids), [1, 3, 4, 5]);
});

test('parents run first in a list of ids too, and one that is not listed does not run', () => {
  const world = smallWorld();
  const ids = chain(world, world.spawnMany(5, Cell.with({ n: 1 })));
  accumulate(world.query(Cell))({}, [5, 4, 2, 1, 4]);
  assert.deepEqual(column(world, ids), [1, 2, 1, 2, 3]);
});

test('only parentId itself sees new values: a copy of it, or a ref to the parent, sees the old ones', () => {
  const views = [() => parentId.toVar(), (to) => to, (to) => to.exists().select(parentId, parentId)];
  for (const viewOf of views) {
    const world = smallWorld();
    const ids = chain(
      world,
      [null, 1, 2].map((to) => world.spawn(Cell.with({ n: 1, to }))),
    );
    kernel(world.query(Cell), {}, (_, { n, to }) =>
      n.addAssign(parentId.get(Cell).n.add(viewOf(to).get(Cell).n.mul(100))),
    )();
    assert.deepEqual(column(world, ids), [1, 102, 203], `${viewOf}`);
  }
});

test('a kernel follows the hierarchy as it is at each call, also after a restore', () => {
  const world = smallWorld();
  const ids = chain(world, world.spawnMany(3, Cell));
  const measure = kernel(world.query(Cell), {}, (_, { n }) => n.assign(parentId.get(Cell).n.add(1)));
  const depths = () => measure() ?? column(world, world.entities());
  const snapshot = world.snapshot();
  assert.deepEqual(depths(), [1, 2, 3]);
  world.setParent(ids[1], null);
  world.setParent(ids[0], ids[2]);
  assert.deepEqual(depths(), [3, 1, 2]);
  world.destroy(ids[1]);
  assert.deepEqual(depths(), [2, 1]);
  world.restore(snapshot);
  assert.deepEqual(depths(), [1, 2, 3]);
  world.clear();
  assert.deepEqual(depths(), []);
});

test('entityId, parentId and noEntity serve any number of kernels, and nothing outside one', () => {
  for (const world of [smallWorld(), smallWorld()]) {
    const id = world.spawn(Cell);
    assert.deepEqual(
      where(world, () => parentId.equal(noEntity).and(entityId.exists())),
      [id],
    );
  }
  refuses('INVALID_ARGUMENT', () => entityId.exists(), /outside/);
});
