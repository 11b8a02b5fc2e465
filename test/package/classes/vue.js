import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EntityManager, Entity as ManagerEntity } from 'entity-wasm/manager';
import { Component, EntityRef, EntitySystem, Scene } from 'entity-wasm/scene';
import { computed, isReactive, reactive, readonly, ref } from 'vue';

class Hunter extends Component {
  prey = null;
  hunger = 0;
}
EntityRef()(Hunter.prototype, 'prey');

test('a scene, its entities and its tracker work inside ref() and reactive()', () => {
  const scene = ref(new Scene()).value;
  const state = reactive({ fox: scene.createEntity('Fox'), all: [scene.createEntity('Rabbit')] });
  const hunter = state.fox.addComponent(new Hunter());
  hunter.prey = state.all[0];
  assert.equal(ref(scene.referenceTracker).value.getReferencesTo(state.all[0].id).length, 1);
  state.all[0].destroy();
  assert.ok(hunter.prey === null && state.fox.scene === scene);
});

test('a component is reactive, and is one component whether wrapped or not', () => {
  const scene = new Scene();
  const [fox, wolf, rabbit] = ['Fox', 'Wolf', 'Rabbit'].map((name) => scene.createEntity(name));
  const count = () => scene.referenceTracker.getReferencesTo(rabbit.id).length;
  const hunter = new Hunter();
  const wrapped = reactive(hunter);
  for (const [first, second] of [
    [hunter, wrapped],
    [wrapped, hunter],
  ]) {
    fox.addComponent(first).prey = rabbit;
    assert.throws(() => wolf.addComponent(second), { code: 'ECS.INVALID_ARGUMENT', message: /entity 1\b/ });
    assert.equal(fox.removeComponent(second), first);
    assert.deepEqual([hunter.entity, count()], [null, 0]);
    for (const form of [first, second]) fox.addComponent(form);
    assert.ok(fox.getComponent(Hunter) === second && second.entity === fox && count() === 1);
    assert.equal(fox.removeComponent(readonly(wrapped)), second);
  }
  const shown = computed(() => `${wrapped.prey?.name} ${wrapped.hunger}`);
  assert.equal(shown.value, 'Rabbit 0');
  Object.assign(fox.addComponent(wrapped), { prey: wolf, hunger: 1 });
  assert.equal(shown.value, 'Wolf 1');
  wolf.destroy();
  assert.equal(wrapped.prey, null);
});

test('a system is reactive, and runs once whether wrapped or not', () => {
  class Counter extends EntitySystem {
    seen = 0;
    process(entities) {
      this.seen += entities.length;
    }
  }
  const scene = new Scene();
  scene.createEntity('Rock');
  scene.createEntity('Fox').addComponent(new Hunter());
  const system = new Counter(Hunter);
  const seen = computed(() => reactive(system).seen);
  for (const form of [reactive(system), system]) scene.addSystem(form);
  assert.equal(seen.value, 0);
  scene.update();
  assert.equal(seen.value, 1);
});

test('a manager, its entities and its map work inside ref() and reactive()', () => {
  const manager = ref(new EntityManager()).value;
  const state = reactive({ entities: manager.entities, hero: new ManagerEntity('Hero') });
  const size = computed(() => state.entities.size);
  assert.equal(size.value, 0);
  state.entities.set('Player', state.hero);
  assert.ok(size.value === 1 && manager.playerEntity === state.hero);
  assert.equal(state.entities.get('Player').id, state.hero.id);
  manager.removeEntity([...state.entities.values()][0]);
  for (const name of ['a', 'b']) manager.createEntity(name);
  state.entities.delete('a');
  assert.equal(manager.with().length, 1);
  state.entities.clear();
  assert.deepEqual(manager.with(), []);
});

test("a manager's reactive components are saved as plain ones are", () => {
  class Bag extends Map {
    worn = { left: 1 };
  }
  class Path extends Array {}
  const manager = new EntityManager();
  const components = [new Bag([['gold', { count: 2 }]]), Path.of([1])];
  const entity = manager.createEntity('Player');
  for (const component of components) entity.addComponent(reactive(component));
  assert.ok(isReactive(entity.getComponent(Bag)));
  manager.deserialize(manager.serialize(), [Bag, Path]);
  assert.deepEqual([manager.playerEntity.getComponent(Bag), manager.playerEntity.getComponent(Path)], components);
});
