// @EntityRef needs a compiler, so its tests are in test/decorators.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Component, ECSComponent, Entity, EntityRef, EntitySystem, Scene } from 'entity-wasm/scene';
import { NOT_IDS, refuses } from '../support/helpers.js';

class Health extends Component {}
class Armour extends Health {}

test('an entity lives in its scene until it is destroyed', () => {
  const scene = new Scene();
  const entity = scene.createEntity('Hero');
  const health = entity.addComponent(new Health());
  assert.deepEqual([entity.id, entity.name, entity.isDestroyed], [1, 'Hero', false]);
  assert.ok(entity.scene === scene && scene.findEntityById(1) === entity && health.entity === entity);
  for (const id of NOT_IDS) assert.equal(scene.findEntityById(id), null);
  entity.destroy();
  entity.destroy();
  assert.deepEqual(
    [entity.isDestroyed, entity.scene, health.entity, entity.getComponent(Health), scene.findEntityById(1)],
    [true, null, null, null, null],
  );
  refuses('ENTITY_NOT_ALIVE', () => entity.addComponent(health));
});

test('a second component of a class replaces the first, and a subclass is another class', () => {
  const entity = new Scene().createEntity('Hero');
  const [first, second] = [new Health(), new Health()];
  for (const component of [first, new Armour(), second, second]) entity.addComponent(component);
  assert.ok(entity.getComponent(Health) === second && first.entity === null);
  assert.equal(entity.removeComponent(first), null);
  assert.equal(entity.removeComponent(second), second);
  assert.deepEqual(
    [entity.hasComponent(Health), entity.hasComponent(Armour), entity.removeComponent(Health)],
    [false, true, null],
  );
});

test('systems run in order, each on the entities that match when its turn comes', () => {
  const scene = new Scene();
  const log = [];
  class Logger extends EntitySystem {
    process(entities, dt) {
      log.push(`${entities.map(({ name }) => name).join('')} ${dt}`);
      entities[0].destroy();
    }
  }
  const entities = [...'abcd'].map((name) => scene.createEntity(name));
  for (const i of [3, 1, 2]) entities[i].addComponent(new Health());
  entities[3].addComponent(new Armour());
  for (const classes of [[Health], [], [Health, Armour]]) scene.addSystem(scene.addSystem(new Logger(...classes)));
  scene.update(0.5);
  assert.deepEqual(log, ['bcd 0.5', 'acd 0.5', 'd 0.5']);
});

test('misuse is refused', () => {
  const scene = new Scene();
  const [entity, other] = [scene.createEntity('a'), scene.createEntity('b')];
  const taken = other.addComponent(new Health());
  const calls = [
    () => new Entity('a'),
    () => scene.createEntity(),
    () => entity.addComponent(Health),
    () => entity.addComponent({}),
    () => entity.addComponent(taken),
    () => scene.addSystem({ process() {} }),
    () => new EntitySystem([Health]),
    () => scene.update('1'),
    () => ECSComponent(Health),
    () => EntityRef({}, 'key'),
    () => EntityRef()(Health, 'key'),
  ];
  for (const call of calls) refuses('INVALID_ARGUMENT', call);
});

test('an extra argument is refused, but not the index and list of forEach', () => {
  class Idle extends EntitySystem {
    process() {}
  }
  const scene = new Scene();
  const [entity] = ['a'].map(scene.createEntity, scene);
  [new Health()].forEach(entity.addComponent, entity);
  [new Idle()].forEach(scene.addSystem, scene);
  const calls = {
    addComponent: () => entity.addComponent(new Health(), new Armour()),
    getComponent: () => entity.getComponent(Health, Armour),
    hasComponent: () => entity.hasComponent(Health, Armour),
    removeComponent: () => entity.removeComponent(Health, Armour),
    createEntity: () => scene.createEntity('b', new Health()),
    destroy: () => entity.destroy(Health),
    update: () => scene.update(1, 2),
    findEntityById: () => scene.findEntityById(1, 2),
    getReferencesTo: () => scene.referenceTracker.getReferencesTo(1, 2),
    clearReferencesTo: () => scene.referenceTracker.clearReferencesTo(1, 2),
    ECSComponent: () => ECSComponent('Health', {}),
    addSystem: () => scene.addSystem(new Idle(), new Idle()),
  };
  for (const [name, call] of Object.entries(calls)) refuses('INVALID_ARGUMENT', call, new RegExp(`^${name}:`));
});

test('test libraries tell two entities apart, and compare components by value', () => {
  const scene = new Scene();
  assert.notDeepEqual(scene.createEntity('a'), scene.createEntity('a'));
  assert.notDeepEqual(scene.referenceTracker, new Scene().referenceTracker);
  assert.deepEqual(new Health(), new Health());
});

test('a list in place of an id is refused', () => {
  const scene = new Scene();
  const { id } = scene.createEntity('a');
  refuses('INVALID_ARGUMENT', () => scene.findEntityById([id]), /^findEntityById/);
  refuses('INVALID_ARGUMENT', () => scene.referenceTracker.clearReferencesTo([id]), /^clearReferencesTo/);
});

test('@ECSComponent on a member is refused', () => {
  refuses('INVALID_ARGUMENT', () => ECSComponent('Health')(Health.prototype, 'hp'), /ECSComponent.*class/);
});

test('a class whose prototype is sealed can be decorated', () => {
  class Sealed extends Component {}
  Object.seal(Sealed.prototype);
  EntityRef()(Sealed.prototype, 'target');
  const entity = new Scene().createEntity('a');
  const sealed = Object.assign(entity.addComponent(new Sealed()), { target: entity });
  entity.destroy();
  assert.equal(sealed.target, null);
});

test('a system is one system behind any proxy, and one without process() is told so', () => {
  class Counter extends EntitySystem {
    runs = 0;
    process() {
      this.runs++;
    }
  }
  const [scene, system] = [new Scene(), new Counter()];
  assert.deepEqual(system, new Counter());
  for (const form of [new Proxy(system, {}), system]) scene.addSystem(form);
  scene.update();
  assert.equal(system.runs, 1);
  refuses('INVALID_ARGUMENT', () => scene.addSystem(new (class Lazy extends EntitySystem {})()), /Lazy.*process/);
});
