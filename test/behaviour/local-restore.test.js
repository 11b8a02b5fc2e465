import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, f64, load, ref, save, World } from 'entity-wasm';
import { exportState, importState } from 'entity-wasm/net';
import { Cargo, fill, Health, Position, refusesUnchanged } from '../support/helpers.js';

const local = (name, fields) => defineComponent(name, fields, { local: true });
const Selected = local('Selected', {});
const Trail = local('Trail', { fade: f32(1), points: [], mesh: () => ({}) });
const Aim = local('Aim', { at: ref({ onDead: 'remove' }), last: ref() });
const Wide = local('Wide', { cells: Array(16).fill(f64()) });
const Large = defineComponent('Large', { cells: Array(16).fill(f64()) });

test('an entity that lives through a restore keeps the local components that it has, and gains none', () => {
  const world = new World();
  const [gains, loses, changes] = [world.spawn(Health), world.spawn(Selected, Trail), world.spawn(Trail, Cargo)];
  const snapshot = world.snapshot();
  world.add(gains, Selected, Trail.with({ points: [1] }));
  world.remove(loses, Selected);
  world.remove(loses, Trail);
  world.set(changes, Trail, { fade: 0.5, points: [2], mesh: { name: 'new' } });
  world.set(changes, Cargo, { name: 'rewound' });
  world.disable(changes);
  const { points, mesh } = world.get(changes, Trail);
  for (let i = 0; i < 2; i++) {
    world.restore(snapshot);
    assert.deepEqual([[...world.query(Selected)], [...world.query(Trail)]], [[gains], [gains, changes]]);
    const trail = world.get(changes, Trail);
    assert.ok(trail.fade === 0.5 && trail.points === points && trail.mesh === mesh);
    assert.deepEqual([world.get(gains, Trail).points, world.get(changes, Cargo).name], [[1], '']);
  }
});

test('an entity that comes back has the local components of the snapshot', () => {
  const world = new World();
  const id = world.spawn(Trail.with({ fade: 0.25, points: [7] }));
  const snapshot = world.snapshot();
  world.add(id, Selected);
  world.destroy(id);
  world.spawn(Selected, Trail);
  world.restore(snapshot);
  assert.deepEqual(
    [world.componentsOf(id), world.get(id, Trail).fade, world.get(id, Trail).points],
    [[Trail], 0.25, [7]],
  );
});

test('an id that was issued again is another entity', () => {
  const world = new World();
  const old = world.spawn();
  const early = world.snapshot();
  const first = world.spawn(Trail);
  const middle = world.snapshot();
  const later = world.snapshot();
  world.restore(early);
  assert.equal(world.spawn(Selected), first);
  world.add(old, Selected, Aim.with({ at: first, last: first }));
  world.restore(middle);
  assert.deepEqual([world.componentsOf(first), world.read(old, Aim)], [[Trail], { at: null, last: null }]);

  // From here on it is the same entity as in the other snapshot of its time.
  world.add(first, Selected);
  world.restore(later);
  assert.deepEqual([...world.query(Selected)], [old, first]);

  world.clear();
  world.spawnMany(2, Selected);
  world.restore(later);
  assert.deepEqual([world.query(Selected).count, world.has(first, Trail)], [0, true]);
});

test('a kept ref is indexed, and is null if its target is gone', () => {
  const world = new World();
  const [a, b, target, formerTarget] = world.spawnMany(4);
  world.add(a, Aim.with({ at: formerTarget }));
  const snapshot = world.snapshot();
  const unborn = world.spawn();
  world.set(a, Aim, { at: target });
  world.add(b, Aim.with({ at: unborn, last: unborn }));
  world.restore(snapshot);
  assert.equal(world.spawn(), unborn);
  assert.deepEqual(world.read(b, Aim), { at: null, last: null });
  assert.deepEqual(
    [target, formerTarget, unborn].map((id) => [...world.referrers(id, Aim)]),
    [[a], [], []],
  );
  world.destroyMany([formerTarget, unborn]);
  assert.deepEqual([...world.query(Aim)], [a, b]);
  world.destroy(target);
  assert.deepEqual([...world.query(Aim)], [b]);
});

test('local components follow entities that were given other components after the snapshot', () => {
  const world = new World();
  const ids = Array.from({ length: 5000 }, () => world.spawn());
  const snapshot = world.snapshot();
  for (const id of ids) {
    world.add(id, id % 2 ? Position : Health);
    if (id % 3) world.add(id, Trail.with({ fade: id, points: [id] }));
  }
  world.restore(snapshot);
  const seen = ids.map((id) => world.has(id, Trail) && [world.get(id, Trail).fade, ...world.get(id, Trail).points]);
  assert.deepEqual(
    seen,
    ids.map((id) => id % 3 !== 0 && [id, id]),
  );
});

test('restore, load and importState keep the local resources, and clear does not', () => {
  const world = new World();
  const id = world.spawn(Health);
  world.setResource(Selected);
  const [snapshot, text, state] = [world.snapshot(), save(world), exportState(world)];
  world.removeResource(Selected);
  world.setResource(Trail.with({ fade: 0.5 }));
  world.setResource(Aim.with({ last: id }));
  const { points, mesh } = world.getResource(Trail);
  for (const [reset, last] of [
    [() => world.restore(snapshot), id],
    [() => load(world, text), null],
    [() => importState(world, state), null],
  ]) {
    reset();
    const trail = world.getResource(Trail);
    assert.ok(trail.fade === 0.5 && trail.points === points && trail.mesh === mesh);
    assert.deepEqual([world.getResource(Selected), world.getResource(Aim).last], [null, last]);
  }
  world.clear();
  assert.equal(world.getResource(Trail), null);
});

test('a full world can be restored with its local components', () => {
  const world = new World({ initialMemory: 2 ** 20, maxMemory: 2 ** 20 });
  fill(world, Position, Selected);
  const snapshot = world.snapshot();
  world.remove(1, Selected);
  world.restore(snapshot);
  assert.equal(world.query(Selected).count, world.count - 1);
});

test('a restore whose state has no room for the local components changes nothing', () => {
  const world = new World({ initialMemory: 2 ** 21, maxMemory: 2 ** 21 });
  fill(world, Large);
  const snapshot = world.snapshot();
  world.destroyMany(world.query().ids().subarray(2000));
  world.query().addAll(Wide);
  world.add(1, Trail.with({ points: [1] }));
  const fields = world.get(1, Trail);
  world.onReset(assert.fail);
  refusesUnchanged(world, 'OUT_OF_MEMORY', () => world.restore(snapshot), /^restore/);
  assert.deepEqual([world.query(Wide).count, fields.points], [2000, [1]]);
});

test('a restore is whole or refused, however little memory is left for the local components', () => {
  const outcomes = new Set();
  for (let pages = 56; pages <= 120; pages += 2) {
    const world = new World({ initialMemory: 2 ** 18, maxMemory: pages * 2 ** 16 });
    const ids = world.spawnMany(6000, Position);
    const ballast = world.spawnMany(16_000, Large);
    const snapshot = world.snapshot();
    world.destroyMany(ballast);
    for (const id of ids) world.add(id, Wide, Trail, Aim.with({ at: id }));
    const before = world.checksum();
    try {
      world.restore(snapshot);
    } catch (error) {
      assert.deepEqual([error.code, world.checksum()], ['ECS.OUT_OF_MEMORY', before]);
    }
    outcomes.add(world.count);
    assert.deepEqual([world.query(Wide, Trail, Aim).count, [...world.referrers(6000, Aim)]], [6000, [6000]]);
  }
  assert.deepEqual([...outcomes], [6000, 22_000]);
});
