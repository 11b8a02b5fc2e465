import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';

const load = (from) => ({ scene: from('entity-wasm/scene'), manager: from('entity-wasm/manager') });
const ours = load(createRequire(import.meta.url));
const theirs = load(createRequire(new URL('./library/index.js', import.meta.url)));

test("one copy's decorators work on another copy's Component", () => {
  assert.notEqual(ours.scene.Scene, theirs.scene.Scene);
  class Minified extends ours.scene.Component {}
  theirs.scene.ECSComponent('Hunter')(Minified);
  theirs.scene.EntityRef()(Minified.prototype, 'prey');
  ours.scene.EntityRef()(Minified.prototype, 'rival');
  const scene = new ours.scene.Scene();
  const rabbit = scene.createEntity('Rabbit');
  const hunter = Object.assign(scene.createEntity('Fox').addComponent(new Minified()), { prey: rabbit, rival: rabbit });
  assert.deepEqual(scene.referenceTracker.getDebugInfo(), { 1: ['Hunter.prey', 'Hunter.rival'] });
  rabbit.destroy();
  assert.deepEqual([hunter.prey, hunter.rival], [null, null]);
});

test("another copy's objects are refused, saying that there are two copies", () => {
  class Hunter extends ours.scene.Component {}
  ours.scene.EntityRef()(Hunter.prototype, 'prey');
  class Foreign extends theirs.scene.Component {}
  class Idle extends theirs.scene.EntitySystem {
    process() {}
  }
  const [scene, manager] = [new ours.scene.Scene(), new ours.manager.EntityManager()];
  const entity = scene.createEntity('a');
  const calls = [
    () => entity.addComponent(new Foreign()),
    () => entity.removeComponent(new Foreign()),
    () => scene.addSystem(new Idle()),
    () => scene.addSystem(new theirs.scene.Scene()),
    () => Object.assign(entity.addComponent(new Hunter()), { prey: new theirs.scene.Scene().createEntity('b') }),
    () => manager.entities.set('b', new theirs.manager.Entity('b')),
    () => manager.removeEntity(new theirs.manager.Entity('b')),
  ];
  for (const call of calls) assert.throws(call, { code: 'ECS.INVALID_ARGUMENT', message: /cop(y|ies) of/ });
});
