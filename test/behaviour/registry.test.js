import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ComponentRegistry, Disabled, defineComponent, ECS_CODES, not, World } from 'entity-wasm';
import { Health, Position, refuses, refusesUnchanged, tags, Velocity } from '../support/helpers.js';

test('ids are dense, stable, and found in every direction', () => {
  const registry = new ComponentRegistry();
  assert.deepEqual(
    [Position, Health, Position].map((schema) => registry.register(schema)),
    [0, 1, 0],
  );
  assert.deepEqual([registry.getId(Health), registry.count, registry.maxComponents], [1, 2, 256]);
  assert.ok(registry.getSchema(1) === Health && registry.getSchemaByName('Position') === Position);
  assert.deepEqual(
    [registry.getSchema(2), registry.getSchema('length'), registry.getSchemaByName('x')],
    [undefined, undefined, undefined],
  );
  registry.schemas().pop();
  assert.deepEqual(registry.schemas(), [Position, Health]);
  assert.deepEqual(
    [Health, Velocity, defineComponent('Health', {}), null].map((schema) => registry.has(schema)),
    [true, false, false, false],
  );
  refuses('COMPONENT_NOT_REGISTERED', () => registry.getId(Velocity), /Velocity/);
});

test('maxComponents must be a positive integer', () => {
  for (const max of [0, -1, 1.5, Number.NaN, Infinity, '4', null])
    refuses('INVALID_ARGUMENT', () => new ComponentRegistry(max));
});

test('a second component of one name is refused, with a word on hot reload', () => {
  const world = new World();
  const id = world.spawn(Position);
  const again = defineComponent('Position', {});
  refusesUnchanged(world, 'COMPONENT_NAME_CONFLICT', () => world.spawn(Health, again), /"Position".*hot reload/);
  refuses('COMPONENT_NAME_CONFLICT', () => world.has(id, again), /"Position"/);
  world.add(id, Velocity);
  assert.equal(world.has(id, Health), false);
});

test('256 components stay apart, however late they register, and the 257th is refused', () => {
  const world = new World();
  const all = tags(257);
  const used = [0, 31, 32, 63, 64, 255];
  for (const [i, tag] of all.slice(0, 256).entries()) {
    assert.equal(world.components.register(tag), i);
    if (used.includes(i)) world.spawn(tag);
  }
  for (const [k, i] of used.entries()) {
    assert.deepEqual(
      [world.componentsOf(k + 1).map(({ name }) => name), [...world.query(all[i])]],
      [[`Tag${i}`], [k + 1]],
    );
  }
  refusesUnchanged(world, 'COMPONENT_LIMIT_REACHED', () => world.add(1, all[1], all[256]), /maxComponents/);
});

test('only writes register, and Disabled never does', () => {
  const world = new World({ maxComponents: 1 });
  const id = world.spawn(Disabled);
  world.has(id, Health);
  world.get(id, Health);
  world.remove(id, Health);
  world.getResource(Health);
  world.onAdd(Health, assert.fail);
  world.query(Health, not(Position)).each(assert.fail);
  refuses('ENTITY_NOT_ALIVE', () => world.add(99, Health));
  refuses('COMPONENT_MISSING', () => world.set(id, Health, {}));
  refuses('INVALID_ARGUMENT', () => world.components.register(Disabled));
  assert.equal(world.components.count, 0);
  assert.equal(world.isDisabled(world.spawn(defineComponent('Disabled', {}))), false);
});

test('every error code is its key with a prefix', () => {
  assert.equal(Object.keys(ECS_CODES).length, 16);
  for (const [key, code] of Object.entries(ECS_CODES)) assert.equal(code, `ECS.${key}`);
});
