// A scene and a manager in their world. What the two have in common is tested on both.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, load, ofType, ref, save, World } from 'entity-wasm';
import { Destroy, entityId, If, kernel } from 'entity-wasm/kernel';
import { EntityManager, Entity as ManagerEntity } from 'entity-wasm/manager';
import { exportState, importState } from 'entity-wasm/net';
import { Component, EntityRef, EntitySystem, Scene } from 'entity-wasm/scene';
import { seeded } from '../../bench/random.js';
import { Cargo, collect, fill, Health, Position, refuses, refusesUnchanged, Target } from '../support/helpers.js';

class Armour extends Component {}
class Sword extends Component {}
class Hunter extends Component {}
EntityRef()(Hunter.prototype, 'prey');

const Owned = defineComponent('Owned', { by: ref({ onDead: 'destroy' }) });
const names = (entities) => entities.map(({ name }) => name).join('');

function assertSame(actual, expected) {
  assert.equal(actual.length, expected.length);
  for (const [index, item] of expected.entries()) assert.equal(actual[index], item, `at ${index}`);
}

function openScene(options) {
  const scene = new Scene(options);
  let asked;
  let matches;
  class Probe extends EntitySystem {
    process(entities) {
      if (this === asked) matches = entities;
    }
  }
  const probes = new Map();
  return {
    owner: scene,
    remove: (entity) => entity.destroy(),
    clear: () => scene.clear(),
    holds: (entity) => !entity.isDestroyed && entity.scene === scene && scene.findEntityById(entity.id) === entity,
    list(...classes) {
      const key = names(classes);
      if (!probes.has(key)) probes.set(key, scene.addSystem(new Probe(...classes)));
      asked = probes.get(key);
      scene.update();
      return matches;
    },
  };
}

function openManager(options) {
  const manager = new EntityManager(null, options);
  return {
    owner: manager,
    remove: (entity) => manager.removeEntity(entity),
    clear: () => manager.entities.clear(),
    holds: (entity) => manager.search(entity.name) === entity,
    list: (...classes) => manager.with(...classes),
  };
}

const create = (owner, text) => [...text].map((name) => owner.createEntity(name));

for (const [kind, open] of Object.entries({ Scene: openScene, Manager: openManager })) {
  test(`${kind}: an entity is a registered object, and its classes are not the world's components`, () => {
    const { owner, remove } = open();
    const { world } = owner;
    world.spawn();
    const [entity] = create(owner, 'a');
    const checksum = world.checksum();
    entity.addComponent(new Armour());
    assert.deepEqual([entity.eid, [...world.query(ofType(`${kind}Entity`))]], [2, [2]]);
    assert.equal(world.object(2), entity);
    assert.deepEqual([world.components.count, world.checksum()], [0, checksum]);
    remove(entity);
    assert.deepEqual([entity.eid, world.isAlive(2)], [0, false]);
  });

  test(`${kind}: a kernel runs on its entities, and destroys them`, () => {
    const { owner, list } = open();
    const entities = create(owner, 'abc');
    for (const [index, { eid }] of entities.entries()) owner.world.add(eid, Health.with({ hp: 3 - index }));
    const hurt = kernel(owner.world.query(Health), {}, (_, health) => {
      health.hp.subAssign(1);
      If(health.hp.lessThan(1), () => Destroy(entityId));
    });
    hurt();
    assert.deepEqual([names(list()), owner.world.get(entities[0].eid, Health).hp], ['ab', 2]);
  });

  test(`${kind}: every way that the world destroys an entity takes it out`, () => {
    const ways = [
      (world, eid) => world.destroy(eid),
      (world, eid) => world.destroyMany([eid]),
      (world) => world.destroyAll(),
      (world) => world.clear(),
      (world) => load(world, save(new World())),
      (world) => importState(world, exportState(new World()), { components: [] }),
      (world, eid) => {
        const root = world.spawn();
        world.setParent(eid, root);
        world.destroyTree(root);
      },
      (world, eid) => {
        const by = world.spawn();
        world.add(eid, Owned.with({ by }));
        world.destroy(by);
      },
    ];
    for (const way of ways) {
      for (const hasHook of [false, true]) {
        const { owner, list, holds } = open();
        if (hasHook) owner.world.onDestroy(() => {});
        const [entity] = create(owner, 'a');
        entity.addComponent(new Armour());
        way(owner.world, entity.eid);
        assert.deepEqual([holds(entity), entity.eid, list(), list(Armour)], [false, 0, [], []], String(way));
        assertSame(create(owner, 'b'), list());
      }
    }
  });

  test(`${kind}: a hook finds the entity whole, and one that throws does not keep it`, () => {
    const { owner, remove, holds, list } = open();
    const [entity] = create(owner, 'a');
    const armour = new Armour();
    entity.addComponent(armour);
    const seen = [];
    owner.world.onDestroy((eid) => {
      remove(entity);
      seen.push(holds(entity), owner.world.object(eid).getComponent(Armour));
      throw new RangeError();
    });
    assert.throws(() => remove(entity), RangeError);
    assertSame([...seen, ...list()], [true, armour]);
  });

  test(`${kind}: a restore brings back the same entities with the same instances, before onReset`, () => {
    const { owner, remove, holds, list } = open();
    const { world } = owner;
    const [a, b] = create(owner, 'ab');
    const [first, second] = [new Armour(), new Armour()];
    a.addComponent(first);
    b.addComponent(second);
    world.add(a.eid, Position.with({ x: 1 }));
    const [snapshot, checksum] = [world.snapshot(), world.checksum()];
    let seen;
    world.onReset(() => {
      seen = names(list(Armour));
    });
    for (let round = 0; round < 2; round++) {
      remove(a);
      b.addComponent(first);
      b.addComponent(new Sword());
      const [c] = create(owner, 'c');
      if (round === 1) world.clear();
      world.restore(snapshot);
      assertSame([...list(), a.getComponent(Armour), b.getComponent(Armour)], [a, b, first, second]);
      assert.deepEqual([seen, list(Sword), [a, b, c].map(holds), c.eid], ['ab', [], [true, true, false], 0]);
      assert.deepEqual([world.get(a.eid, Position).x, world.checksum()], [1, checksum]);
    }
  });

  test(`${kind}: a snapshot from before it was made has none of its entities`, () => {
    const world = new World();
    world.spawnObject('rock', {});
    const snapshot = world.snapshot();
    const { owner, list } = open({ world });
    create(owner, 'a');
    world.restore(snapshot);
    assert.deepEqual([list(), world.count], [[], 1]);
  });

  test(`${kind}: each one that shares a world sees and clears only its own`, () => {
    const world = new World();
    const rock = world.spawn(Position);
    const all = [open({ world }), openScene({ world }), openManager({ world })];
    for (const [index, { owner }] of all.entries()) owner.createEntity('abc'[index]).addComponent(new Armour());
    const seen = () => all.map(({ list }) => names(list(Armour)));
    assert.deepEqual([seen(), all[0].owner.world === world], [['a', 'b', 'c'], true]);
    const snapshot = world.snapshot();
    all[0].clear();
    assert.deepEqual([seen(), world.isAlive(rock), world.count], [['', 'b', 'c'], true, 3]);
    world.restore(snapshot);
    assert.deepEqual(seen(), ['a', 'b', 'c']);
  });

  test(`${kind}: a shared world keeps nothing of one that is empty and dropped`, async () => {
    const world = new World();
    function use() {
      const { owner, clear, list } = open({ world });
      const component = new Armour();
      owner.createEntity('a').addComponent(component);
      list(Armour);
      clear();
      return [owner, component].map((object) => new WeakRef(object));
    }
    const refs = use();
    await collect();
    assert.deepEqual([refs.map((weak) => weak.deref()), world.count], [[undefined, undefined], 0]);
  });

  test(`${kind}: its lists skip what is disabled`, () => {
    const { owner, list, holds } = open();
    const [a, b] = create(owner, 'abc');
    owner.world.setParent(b.eid, a.eid);
    assert.equal(names(list()), 'abc');
    const snapshot = owner.world.snapshot();
    owner.world.disable(a.eid);
    assert.deepEqual([names(list()), holds(a)], ['c', true]);
    const disabled = owner.world.snapshot();
    owner.world.restore(snapshot);
    assert.equal(names(list()), 'abc');
    owner.world.restore(disabled);
    assert.equal(names(list()), 'c');
  });

  test(`${kind}: the world's save needs objects, and a load keeps the entities that objects.load returns`, () => {
    const { owner, remove, list } = open();
    const { world } = owner;
    const [a, b] = create(owner, 'ab');
    a.addComponent(new Armour());
    world.add(b.eid, Position.with({ x: 2 }));
    refuses('NOT_SERIALIZABLE', () => save(world), /objects/);
    const objects = { save: ({ name }) => name, load: (name) => (name === 'a' ? a : owner.createEntity(name)) };
    const [text, state, checksum] = [save(world, { objects }), exportState(world, { objects }), world.checksum()];
    for (const replace of [
      () => load(world, text, { objects }),
      () => importState(world, state, { components: [Position], objects }),
    ]) {
      remove(list()[1]);
      create(owner, 'c');
      replace();
      assert.deepEqual([names(list()), names(list(Armour)), world.checksum()], ['ab', 'a', checksum]);
      assert.equal(world.get(list()[1].eid, Position).x, 2);
    }
    refuses('INVALID_SAVE', () => load(world, text.replace('Position', 'Gone'), { objects }));
    assert.equal(names(list()), 'ab');
  });

  test(`${kind}: a data field holds an entity through a rollback`, () => {
    const { owner, remove } = open();
    const [entity] = create(owner, 'a');
    const ship = owner.world.spawn(Cargo.with({ any: entity }));
    const snapshot = owner.world.snapshot();
    remove(entity);
    owner.world.restore(snapshot);
    assert.equal(owner.world.get(ship, Cargo).any, entity);
  });

  test(`${kind}: a wrong option and a full world are refused`, () => {
    for (const options of [{ world: {} }, { world: null }, { wrold: new World() }, new World(), 5]) {
      refuses('INVALID_ARGUMENT', () => open(options), /^new \w*(Scene|Manager)/);
    }
    const { owner, list } = open({ world: new World({ maxMemory: 2 ** 18 }) });
    fill(owner.world);
    refuses('OUT_OF_MEMORY', () => create(owner, 'a'));
    assert.deepEqual(list(), []);
  });

  test(`${kind}: its lists agree with a model through churn and rollbacks`, () => {
    const random = seeded(7);
    const { owner, remove, list } = open();
    let model = new Map();
    const saved = [];
    for (let step = 0; step < 6000; step++) {
      const entity = [...model.keys()][random(model.size)];
      const type = [Armour, Sword][random(2)];
      const others = model.get(entity)?.filter((component) => !(component instanceof type));
      const action = entity ? random(10) : 0;
      if (action < 3) model.set(owner.createEntity(`${step}`), []);
      else if (action < 6) {
        if (action === 3) remove(entity);
        else owner.world.destroy(entity.eid);
        model.delete(entity);
      } else if (action < 9) {
        model.set(entity, [...others, new type()]);
        entity.addComponent(model.get(entity).at(-1));
      } else {
        model.set(entity, others);
        entity.removeComponent(type);
      }
      if (step % 500 === 0) saved.push([owner.world.snapshot(), new Map(model)]);
      if (step % 1700 === 1699) {
        const [snapshot, modelThen] = saved[random(saved.length)];
        owner.world.restore(snapshot);
        model = new Map(modelThen);
      }
      if (step % 20 !== 19) continue;
      for (const classes of [[], [Armour], [Sword, Armour]]) {
        const hasAll = (each) => classes.every((wanted) => model.get(each).some((c) => c instanceof wanted));
        assertSame(list(...classes), [...model.keys()].filter(hasAll));
      }
      for (const [each, components] of model) {
        for (const component of components) assert.equal(each.getComponent(component.constructor), component);
      }
    }
  });
}

test("a restore rolls back a scene's references, and its ids go on", () => {
  const scene = new Scene();
  const [fox, wolf, rabbit] = create(scene, 'fwr');
  const [hunting, idle] = [fox, wolf].map((entity) => entity.addComponent(new Hunter()));
  hunting.prey = rabbit;
  const snapshot = scene.world.snapshot();
  idle.prey = rabbit;
  scene.world.destroy(rabbit.eid);
  assert.equal(hunting.prey, null);
  fox.destroy();
  create(scene, 'x');
  scene.world.restore(snapshot);
  assertSame([hunting.prey, hunting.entity, idle.prey], [rabbit, fox, null]);
  assertSame(
    scene.referenceTracker.getReferencesTo(rabbit.id).map(({ component }) => component.deref()),
    [hunting],
  );
  assert.equal(scene.createEntity('y').id, 5);
});

test('scenes that share a world count their own ids, and refuse references between them', (t) => {
  const error = t.mock.method(console, 'error', () => {});
  const world = new World();
  const [a, b] = [...'ab'].map((name) => new Scene({ world }).createEntity(name));
  const hunter = a.addComponent(new Hunter());
  hunter.prey = b;
  assert.deepEqual([a.id, b.id, b.eid, hunter.prey, error.mock.callCount()], [1, 1, 2, null, 1]);
});

test('a restore takes back a component or an entity that has moved to another world', () => {
  const scene = new Scene();
  const [home, away] = [scene.createEntity('a'), new Scene().createEntity('b')];
  const armour = home.addComponent(new Armour());
  const [manager, other] = [new EntityManager({ world: scene.world }), new EntityManager()];
  const player = manager.createEntity('Player');
  const snapshot = scene.world.snapshot();
  away.addComponent(home.removeComponent(Armour));
  manager.removeEntity(player);
  other.entities.set('Player', player);
  scene.world.restore(snapshot);
  assertSame([armour.entity, away.getComponent(Armour)], [home, null]);
  assertSame([manager.playerEntity, scene.world.object(player.eid), other.playerEntity], [player, player, undefined]);
  assert.equal(other.world.count, 0);
});

test("a restore brings back a manager's names in their order, and its players", () => {
  const manager = new EntityManager();
  const early = new ManagerEntity('early');
  const [shadowed, rock, player] = ['Player', 'Rock', 'Player'].map((name) => manager.createEntity(name));
  manager.entities.set('Alias', early);
  const snapshot = manager.world.snapshot();
  manager.entities.set('Player2', rock);
  manager.world.destroy(player.eid);
  assert.equal(manager.playerEntity, undefined);
  manager.world.restore(snapshot);
  assert.deepEqual([...manager.entities.keys()], ['Player', 'Rock', 'Alias']);
  assertSame([manager.playerEntity, manager.player2Entity], [player, undefined]);
  assertSame(manager.with(), [early, shadowed, rock, player]);
});

test('a merge refuses an entity that is in the world, and a manager takes a new one as it was loaded', () => {
  const manager = new EntityManager();
  const { world } = manager;
  const [a] = create(manager, 'a');
  world.add(a.eid, Position.with({ x: 4 }));
  const text = save(world, { objects: { save: ({ name }) => name } });
  const merge = (object) => load(world, text, { merge: true, objects: { load: () => object } });
  refusesUnchanged(world, 'INVALID_ARGUMENT', () => merge(a), /objects\.load/);
  const copy = new ManagerEntity('b');
  merge(copy);
  manager.entities.set('b', copy);
  assert.deepEqual([names(manager.with()), world.count, world.get(copy.eid, Position).x], ['ab', 2, 4]);
});

test('an entity that is also registered elsewhere stays in its manager when that id dies', () => {
  const manager = new EntityManager();
  const [a] = create(manager, 'a');
  for (const world of [manager.world, new Scene().world]) world.destroy(world.spawnObject('enemy', a));
  assertSame(manager.with(), [a]);
  manager.removeEntity(a);
  assert.equal(manager.world.count, 0);
});

test('a frozen entity or component does not stop a destroy', () => {
  const scene = new Scene();
  for (const entity of create(scene, 'ab')) Object.freeze(Object.freeze(entity).addComponent(new Armour()));
  scene.clear();
  assert.deepEqual([scene.findEntityById(1), scene.findEntityById(2), scene.world.count], [null, null, 0]);
});

test('a lone argument is the options only if it has a World and nothing else', () => {
  const world = new World();
  const scenes = [{ world }, { world, camera: 1 }, { world: 'physics' }];
  assert.deepEqual(
    scenes.map((scene) => new EntityManager(scene).world === world),
    [true, false, false],
  );
});

test("a manager's save has its typed components, and loading it leaves the rest of the world alone", () => {
  const manager = new EntityManager();
  const [a, b] = create(manager, 'abc');
  manager.world.add(a.eid, Position.with({ x: 3 }), Target.with({ id: b.eid }));
  manager.world.setParent(b.eid, a.eid);
  manager.world.disable(b.eid);
  manager.world.setResource(Health);
  const text = manager.serialize();

  const world = new World();
  const [loaded, other] = [new EntityManager({ world }), new EntityManager({ world })];
  create(loaded, 'x');
  create(other, 'y');
  refuses('INVALID_SAVE', () => loaded.deserialize(text, [Position]), /Target/);
  const twice = text.replace(`"object": ${b.id}`, `"object": ${a.id}`);
  refuses('INVALID_SAVE', () => loaded.deserialize(twice, [Position, Target]), /world\.entities\[1\]\.object/);
  assert.deepEqual([names(loaded.with()), world.count], ['x', 2]);

  loaded.deserialize(text, [Position, Target]);
  const [newA, newB] = loaded.search(['a', 'b']);
  assert.deepEqual([names(loaded.with()), names(other.with()), world.count, newB.id], ['ac', 'y', 4, b.id]);
  assert.deepEqual(
    [
      world.get(newA.eid, Position).x,
      world.get(newA.eid, Target).id,
      world.parentOf(newB.eid),
      world.getResource(Health),
    ],
    [3, newB.eid, newA.eid, null],
  );
  assert.equal(JSON.parse(other.serialize()).world, undefined);
});

test("a manager's save has nothing of its world's resources", () => {
  const Settings = defineComponent('Settings', { value: null });
  const manager = new EntityManager();
  manager.world.add(manager.createEntity('a').eid, Position);
  const text = manager.serialize();
  const shared = { key: 1 };
  manager.world.setResource(Settings);
  for (const value of [[shared, shared], new Armour()]) {
    manager.world.getResource(Settings).value = value;
    assert.equal(manager.serialize(), text);
  }
});

test("errors about a manager's typed components name its own calls, and no option of load", () => {
  const Bag = defineComponent('Bag', { item: null });
  const manager = new EntityManager();
  const bag = manager.world.getOrAdd(manager.createEntity('a').eid, Bag);
  const text = manager.serialize();
  const refusesAt = (path, edited, classes) => {
    const message = new RegExp(`^deserialize: at world.entities.0..${path} (?!.*(migrate|ignoreUnknown))`);
    refuses('INVALID_SAVE', () => new EntityManager().deserialize(edited, classes), message);
  };
  refusesAt('components.Bag', text, []);
  refusesAt('components.Bag.item', text, [defineComponent('Bag', {})]);
  refusesAt('colour', text.replace('"type"', '"colour": 1, "type"'), [Bag]);
  refusesAt('parent', text.replace('"type"', '"parent": 99, "type"'), [Bag]);
  bag.item = new Armour();
  refuses('NOT_SERIALIZABLE', () => manager.serialize(), /^serialize: .*Bag\.item/);
});

test('a manager is as it was if its world has no room for a save', () => {
  const large = new EntityManager();
  for (let n = 0; n < 12_000; n++) large.createEntity('');
  const manager = new EntityManager({ world: new World({ maxMemory: 2 ** 18 }) });
  const kept = create(manager, 'a');
  refuses('OUT_OF_MEMORY', () => manager.deserialize(large.serialize(), []));
  assertSame([...manager.with(), ...manager.entities.values(), manager.world.count], [...kept, ...kept, 1]);
});
