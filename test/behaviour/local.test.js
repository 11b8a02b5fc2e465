import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, load, redefine, ref, save, World } from 'entity-wasm';
import { Position, refuses } from '../support/helpers.js';

const Selected = defineComponent('Selected', {}, { local: true });
const Trail = defineComponent('Trail', { fade: f32(1), points: [], mesh: () => ({}) }, { local: true });

function worlds() {
  const [plain, busy] = [new World(), new World()];
  plain.spawnMany(3, Position);
  busy.spawnMany(3, Position, Trail.with({ points: [1] }));
  busy.add(2, Selected);
  busy.setResource(Trail);
  return [plain, busy];
}

test('saves and checksums leave local components out', () => {
  const [plain, busy] = worlds();
  assert.equal(busy.checksum(), plain.checksum());
  assert.equal(save(busy), save(plain));
});

test('a replacing load leaves only the resources, a merge leaves them alone, and entities that a restore brings back have theirs', () => {
  const [, world] = worlds();
  const snapshot = world.snapshot();
  const seen = () => [world.query(Trail).count, world.has(2, Selected), world.getResource(Trail)?.fade];
  load(world, save(world), { merge: true });
  assert.deepEqual(seen(), [3, true, 1]);
  load(world, save(world));
  assert.deepEqual(seen(), [0, false, 1]);
  world.restore(snapshot);
  assert.deepEqual([...seen(), world.get(1, Trail).points], [3, true, 1, [1]]);
});

test('a save from before a component became local loads without it', () => {
  const old = new World();
  const Shared = defineComponent('Selected', {});
  old.spawn(Position, Shared);
  old.setResource(Shared);
  const world = new World();
  load(world, save(old), { components: [Position, Selected] });
  assert.deepEqual([world.componentsOf(1), world.getResource(Selected)], [[Position], null]);
});

test('redefine can make a component local, and keeps its values', () => {
  const [plain, world] = [new World(), new World()];
  const Shared = defineComponent('Trail', { fade: f32(1), points: [], mesh: () => ({}) });
  plain.spawn();
  world.spawn(Shared.with({ fade: 0.5 }));
  redefine(world, [Trail]);
  assert.deepEqual([world.get(1, Trail).fade, world.checksum()], [0.5, plain.checksum()]);
  refuses('COMPONENT_NAME_CONFLICT', () => world.get(1, Shared), /redefine/);
});

test('a local component may remove itself, but may not destroy its entity', () => {
  const define = (onDead) => defineComponent('Aim', { at: { whom: ref({ onDead }) } }, { local: true });
  refuses('INVALID_ARGUMENT', () => define('destroy'), /Aim\.at\.whom.*local/);
  const [Aim, world] = [define('remove'), new World()];
  const target = world.spawn();
  const holder = world.spawn(Aim.with({ at: { whom: target } }));
  world.destroy(target);
  assert.deepEqual([world.isAlive(holder), world.has(holder, Aim)], [true, false]);
});

test('a wrong option is refused, and the index from forEach is not', () => {
  refuses('INVALID_ARGUMENT', () => defineComponent('A', {}, { local: 'yes' }), /local.*"yes"/);
  refuses('INVALID_ARGUMENT', () => defineComponent('A', {}, { locale: true }), /locale/);
  assert.equal([{ x: 0 }].map(defineComponent.bind(null, 'A'))[0].name, 'A');
});
