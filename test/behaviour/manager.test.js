import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, World } from 'entity-wasm';
import { Entity, EntityManager } from 'entity-wasm/manager';
import { refuses } from '../support/helpers.js';
import { Position, Stats } from '../support/saved-classes.js';

const names = (entities) => entities.map((entity) => entity?.name);
const minified = () => class t {};

test('entities are found by name', () => {
  const scene = {};
  const manager = new EntityManager(scene);
  const [player, other] = ['Player', 'Player2'].map((name) => manager.createEntity(name));
  assert.ok(manager.scene === scene && manager.entities instanceof Map && manager.entities.get('Player') === player);
  assert.ok(manager.search('Player') === player && manager.playerEntity === player && manager.player2Entity === other);
  assert.deepEqual(names(manager.search(['Player2', 'Nobody'])), ['Player2', undefined]);
  manager.removeEntity(player);
  assert.deepEqual(
    [names(manager.getPlayers()), manager.playerEntity, manager.entities.size],
    [[undefined, 'Player2'], undefined, 1],
  );
});

test('an entity works without a manager, and ids come from one counter', () => {
  const [first, alone, last] = [
    new EntityManager().createEntity('a'),
    new Entity('b'),
    new EntityManager().createEntity('c'),
  ];
  assert.deepEqual([alone.id - first.id, last.id - first.id], [1, 2]);
  assert.equal(alone.addComponent(new Stats(1)).addComponent(new Stats(2)), alone);
  assert.deepEqual(alone.serialize(), { id: alone.id, name: 'b', components: { Stats: { hp: 2 } } });
  assert.equal(alone.removeComponent(Stats).removeComponent(Stats), alone);
  assert.deepEqual([alone.hasComponent(Stats), alone.getComponent(Stats)], [false, undefined]);
});

test('classes match exactly, whatever their names', () => {
  const manager = new EntityManager();
  const [First, Second] = [minified(), minified()];
  class Better extends Stats {}
  const a = manager.createEntity('a').addComponent(new First()).addComponent(new Better());
  const b = manager.createEntity('b').addComponent(new Second()).addComponent(new Stats());
  assert.deepEqual(
    [[First], [Second], [Stats], [First, Stats], []].map((list) => names(manager.with(...list)).join('')),
    ['a', 'b', 'b', '', 'ab'],
  );
  refuses('COMPONENT_NAME_CONFLICT', () => manager.serialize(), /componentName/);
  refuses('COMPONENT_NAME_CONFLICT', () => manager.deserialize('[]', [First, Second]));
  b.removeComponent(Stats);
  manager.removeEntity(a);
  assert.deepEqual([manager.with(Stats), manager.with(First), a.hasComponent(First)], [[], [], true]);
});

test('a second entity takes over a name, and both stay alive', () => {
  const manager = new EntityManager();
  const [old, young] = [manager.createEntity('Player'), manager.createEntity('Player')];
  assert.deepEqual([manager.with().length, JSON.parse(manager.serialize()).entities.length], [2, 2]);
  for (const entity of [old, old, undefined, new EntityManager().createEntity('Player')]) manager.removeEntity(entity);
  assert.ok(manager.search('Player') === young && manager.with()[0] === young);
  young.name = 'Renamed';
  manager.removeEntity(young);
  assert.equal(manager.entities.size, 0);
});

test('writing to the entities map adds and removes', () => {
  const manager = new EntityManager();
  const early = new Entity('early').addComponent(new Stats(1));
  manager.createEntity('late').addComponent(new Stats(2));
  manager.entities.set('early', early).set('early', early);
  assert.deepEqual(names(manager.with(Stats)), ['early', 'late']);
  refuses('INVALID_ARGUMENT', () => new EntityManager().entities.set('early', early), /another manager/);
  assert.deepEqual(
    [manager.entities.delete('late'), manager.entities.delete('late'), names(manager.with())],
    [true, false, ['early']],
  );
});

test('bad arguments and unsaveable components are refused', () => {
  const manager = new EntityManager();
  const entity = manager.createEntity('a');
  const calls = [
    () => entity.addComponent(Stats),
    () => entity.getComponent('Stats'),
    () => manager.with(new Stats()),
    () => manager.createEntity(),
    () => manager.removeEntity('a'),
    () => manager.deserialize('[]'),
    () => manager.entities.set('b', {}),
  ];
  for (const call of calls) refuses('INVALID_ARGUMENT', call);
  entity.addComponent(new Stats(new WeakMap()));
  refuses('NOT_SERIALIZABLE', () => manager.serialize(), /Stats\.hp.*serialize\(\)/);
});

test('an extra argument is refused, but not the index and list of forEach', () => {
  const manager = new EntityManager();
  const [a, b] = ['a', 'b'].map(manager.createEntity, manager);
  [new Stats(1)].forEach(a.addComponent, a);
  assert.deepEqual(
    [[Stats, Position].map(a.hasComponent, a), names(['b'].map(manager.search, manager))],
    [[true, false], ['b']],
  );
  manager.entities.forEach(manager.removeEntity, manager);
  const calls = {
    addComponent: () => a.addComponent(new Stats(1), new Position()),
    getComponent: () => a.getComponent(Stats, Position),
    hasComponent: () => a.hasComponent(Stats, Position),
    removeComponent: () => a.removeComponent(Stats, Position),
    'new Entity': () => new Entity('c', new Stats(1)),
    createEntity: () => manager.createEntity('c', new Stats(1)),
    removeEntity: () => manager.removeEntity(a, b),
    search: () => manager.search('a', 'b'),
    'entities.delete': () => manager.entities.delete('a', 'b'),
    'entities.clear': () => manager.entities.clear('a'),
    serialize: () => manager.serialize([a]),
    deserialize: () => manager.deserialize('[]', [Stats], [Position]),
  };
  for (const [name, call] of Object.entries(calls)) refuses('INVALID_ARGUMENT', call, new RegExp(`^${name}:`));
});

test("a World's component, part or fields are refused as a component, and an entity as a name", () => {
  const Point = defineComponent('Point', { x: 0 });
  const world = new World();
  const manager = new EntityManager();
  const entity = manager.createEntity('a');
  for (const value of [Point, Point.with({ x: 1 }), world.get(world.spawn(Point), Point)]) {
    refuses('INVALID_ARGUMENT', () => entity.addComponent(value), /^addComponent.*World/);
  }
  assert.deepEqual(entity.serialize().components, {});
  refuses('INVALID_ARGUMENT', () => manager.search(entity), /^search/);
});

test('test libraries tell two entities or managers apart, and messages name no internal class', () => {
  const manager = new EntityManager();
  assert.notDeepEqual(new Entity('a'), new Entity('a'));
  assert.notDeepEqual(manager, new EntityManager());
  refuses('INVALID_ARGUMENT', () => manager.removeEntity(manager.entities), /a manager's entities/);
});
