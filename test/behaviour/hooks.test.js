import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Disabled, World } from 'entity-wasm';
import { Cargo, Frozen, Health, Position, refuses, Velocity } from '../support/helpers.js';

function logged(world) {
  const log = [];
  world.onAdd(Health, (id) => log.push(`+${id}`));
  world.onRemove(Health, (id) => log.push(`-${id}`));
  world.onDestroy((id) => log.push(`x${id}`));
  world.onReset(() => log.push('reset'));
  return () => log.splice(0).join(' ');
}

test('hooks run exactly once on every path', () => {
  const world = new World();
  const take = logged(world);
  const all = world.query();
  const steps = [
    [
      () => [world.spawn(Health, Health), world.spawnMany(2, Health), world.spawnObject('a', {}, Health)],
      '+1 +2 +3 +4',
    ],
    [() => [world.add(1, Health), world.set(1, Health, { hp: 1 }), world.setResource(Health)], ''],
    [() => [world.remove(1, Health), world.remove(1, Health), world.getOrAdd(1, Health)], '-1 +1'],
    [() => [all.removeAll(Health), world.add(2, Health), all.addAll(Health)], '-1 -2 -3 -4 +2 +1 +3 +4'],
    [() => [world.setParent(2, 1), world.destroyTree(1)], 'x2 -2 x1 -1'],
    [() => [world.destroyMany([3, 3]), world.destroyAll()], 'x3 -3 x4 -4'],
    [() => [world.spawn(Health), world.clear()], '+5 reset'],
  ];
  for (const [step, log] of steps) {
    step();
    assert.equal(take(), log);
  }
});

test('onAdd sees all the values of its call, and removal hooks can read everything', () => {
  const world = new World();
  const seen = [];
  const look = (id) => seen.push(`${world.get(id, Health).hp}${world.get(id, Cargo).name}`);
  world.onAdd(Health, look);
  world.onRemove(Cargo, look);
  world.onRemove(Health, look);
  world.onDestroy(look);
  world.destroy(world.spawn(Health.with({ hp: 1 }), Cargo.with({ name: 'a' })));
  assert.deepEqual(seen, ['1a', '1a', '1a', '1a']);
});

test('disable and enable run the hooks of Disabled, for that entity alone', () => {
  const world = new World();
  const seen = [];
  world.onAdd(Disabled, (id) => seen.push(id));
  world.onRemove(Disabled, (id) => seen.push(-id));
  world.setParent(world.spawn(), world.spawn());
  world.disable(2);
  world.enable(2);
  assert.deepEqual(seen, [2, -2]);
});

test('remove with several components says whether any was there, and runs their hooks once, in order', () => {
  const world = new World();
  const id = world.spawn(Position, Cargo, Frozen);
  const seen = [];
  for (const component of [Position, Cargo]) {
    world.onRemove(component, () => seen.push(world.componentsOf(id).length, component));
  }
  assert.equal(world.remove(id, Health, Cargo, Position, Cargo, Velocity), true);
  assert.equal(world.remove(id, Cargo, Position), false);
  assert.deepEqual([seen, world.componentsOf(id)], [[3, Cargo, 2, Position], [Frozen]]);
});

test('a hook that throws does not stop the removal of the later components', () => {
  const world = new World();
  const id = world.spawn(Position, Health);
  world.onRemove(Position, () => assert.fail('from the hook'));
  assert.throws(() => world.remove(id, Position, Health), /from the hook/);
  assert.deepEqual(world.componentsOf(id), []);
});

test('a reset in a hook ends a removal of several components, sparing the new owner of the id', () => {
  const world = new World();
  const id = world.spawn(Position, Health);
  world.onRemove(Position, () => [world.clear(), world.spawn(Position, Health)]);
  assert.equal(world.remove(id, Position, Health), true);
  assert.deepEqual(world.componentsOf(id), [Position, Health]);
});

test('an unsubscribed hook does not run, even in the round under way', () => {
  const world = new World();
  world.onDestroy(() => stop());
  const stop = world.onDestroy(assert.fail);
  assert.ok(world.destroy(world.spawn()));
});

test('an onRemove that removes a sibling, destroys its entity and spawns leaves no ghost', () => {
  const world = new World();
  const take = logged(world);
  const calls = [];
  world.onRemove(Position, (id) => {
    calls.push('first', world.remove(id, Health), world.destroy(id));
    world.spawnMany(1000, Position);
  });
  world.onRemove(Position, (id) => calls.push(`second ${world.get(id, Position).x}`));
  assert.ok(world.remove(world.spawn(Position.with({ x: 5 }), Health), Position));
  assert.deepEqual([take(), calls], ['+1 -1 x1', ['second 5', 'first', true, true]]);
  assert.deepEqual([world.count, world.query(Position).count], [1000, 1000]);
});

test('a dying entity cannot be destroyed again, or added to', () => {
  const world = new World();
  world.onDestroy((id) => {
    assert.equal(world.destroy(id), false);
    refuses('ENTITY_NOT_ALIVE', () => world.add(id, Health), /being destroyed/);
    world.query().addAll(Health);
    assert.equal(world.has(id, Health), false);
  });
  assert.ok(world.destroy(world.spawn()));
});

test('when hooks throw, the rest run, the operation completes and the first error arrives', () => {
  const world = new World();
  const errors = [new Error('first'), new Error('second')];
  for (const error of errors) {
    world.onDestroy(() => {
      throw error;
    });
  }
  let last = 0;
  let caught = 0;
  world.onDestroy(() => last++);
  for (let i = 0; i < 50_000; i++) {
    try {
      world.destroyMany(world.spawnMany(2));
    } catch (error) {
      caught += error === errors[0];
    }
  }
  assert.deepEqual([caught, last, world.count], [50_000, 100_000, 0]);
  world.restore(world.snapshot());
});

test('an owed onAdd is skipped if its component has gone, even if another has come', () => {
  const world = new World();
  const take = logged(world);
  world.onAdd(Position, (id) => {
    world.remove(id, Health);
    if (id === 2) world.add(id, Health);
  });
  world.spawnMany(2, Position, Health);
  assert.equal(take(), '-1 -2 +2');
  world.onAdd(Cargo, (id) => (id === 1 ? world.remove(id, Cargo) : world.destroy(id)));
  refuses('COMPONENT_MISSING', () => world.getOrAdd(1, Cargo));
  refuses('ENTITY_NOT_ALIVE', () => world.getOrAdd(2, Cargo));
});

test('a reset drops the hooks still owed, and spares the new owners of the ids', () => {
  const world = new World();
  world.spawnMany(3, Health);
  world.onDestroy(() => [world.clear(), world.spawnMany(3)]);
  const take = logged(world);
  world.destroyAll();
  assert.deepEqual([take(), world.count], ['reset', 3]);
});

test('entities that hooks spawn survive a bulk destroy', () => {
  const world = new World();
  world.spawnMany(2);
  world.onDestroy(() => world.spawn());
  assert.equal(world.destroyMany([1, 2, 3, 4]), 2);
  world.destroyAll();
  assert.deepEqual([...world.entities()], [5, 6]);
});

/** Calls `action` with this many more words on the stack. */
const deeper = (words, action) => Reflect.apply(action, undefined, Array(words));

test('hooks that overflow the stack leave a sound world', () => {
  const count = 10_000;
  // Each start makes the stack run out at another point of a destroy.
  for (let words = 0; words < 160; words += 8) {
    const world = new World({ initialMemory: 2 ** 20 });
    world.spawnMany(count, Position);
    const [destroys, removals] = [new Uint8Array(count + 1), new Uint8Array(count + 1)];
    let withRoom = 0;
    const countRoom = () => withRoom++;
    const stops = [
      world.onDestroy((id) => [destroys[id]++, deeper(256, countRoom), world.destroy(id + 1)]),
      world.onRemove(Position, (id) => removals[id]++),
    ];
    assert.throws(() => deeper(words, () => world.destroy(1)), RangeError);
    for (const stop of stops) stop();
    const left = world.entities();
    assert.ok(left[0] > 100 && left.length === count + 1 - left[0], 'the dead are the first ids, with no gap');
    for (const calls of [destroys, removals]) {
      const wrong = calls.findIndex((times, id) => times > (id < left[0] ? 1 : 0));
      assert.equal(wrong, -1, 'a hook ran twice, or for an entity that lives on');
    }
    // Whether a shortage does harm depends on how the engine has compiled each function, so the shortage itself fails.
    assert.equal(
      withRoom,
      destroys.reduce((sum, times) => sum + times),
      'a hook began with no stack to finish a change',
    );
    // Without a hook, a destroy would not ask whether an entity is already dying.
    let announced = 0;
    world.onDestroy(() => announced++);
    const counts = [world.count, world.query(Position).count, world.destroyMany(left), announced];
    assert.deepEqual(counts, Array(4).fill(left.length));
    world.restore(world.snapshot());
  }
});
