import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, load, save, World } from 'entity-wasm';
import { Cargo, Frozen, Health, readFixture, refuses, refusesUnchanged, Target } from '../support/helpers.js';
import { components } from '../support/saved-world.js';

const fixture = readFixture('save-v2');

test('a registered object in a data field loads as that object, also by merge and through objects', () => {
  class Ship {}
  const objects = { save: () => ({}), load: () => new Ship() };
  const [world, copy] = [new World(), new World()];
  const holder = world.spawn(Cargo);
  const ship = world.spawnObject('ship', new Ship());
  world.get(holder, Cargo).items.push({ target: world.object(ship) });
  const options = { components: [Cargo], objects };
  load(copy, save(world, { objects }), options);
  assert.equal(copy.checksum(), world.checksum());
  const ids = load(copy, save(world, { objects }), { ...options, merge: true });
  for (const newId of [(id) => id, (id) => ids.get(id)]) {
    assert.equal(copy.get(newId(holder), Cargo).items[0].target, copy.object(newId(ship)));
  }
  refuses('NOT_SERIALIZABLE', () => save(world, { objects, only: [holder] }), /Cargo\.items\[0\]\.target/);
  load(copy, save(world, { objects }), { ...options, migrate: (document) => void document.entities.pop() });
  assert.deepEqual(copy.get(holder, Cargo).items, [{ target: null }]);
  refusesUnchanged(
    copy,
    'INVALID_SAVE',
    () => load(copy, fixture.replace('"id": 2 }', '"id": 0 }'), { components }),
    /Bag\.any\.id/,
  );
});

test('a registered object inside another is still that object, also in a cycle and by merge', () => {
  class Ship {}
  const objects = { save: ({ target }) => ({ target }), load: (data) => Object.assign(new Ship(), data) };
  for (const options of [{}, { objects }]) {
    const [world, copy] = [new World(), new World()];
    const [a, b] = [{}, {}];
    for (const ship of [a, b]) world.spawnObject('ship', ship);
    [a.target, b.target] = [b, a];
    load(copy, save(world, options), options);
    load(copy, save(world, options), { ...options, merge: true });
    assert.deepEqual(
      [1, 2, 3, 4].map((id) => copy.object(id).target === copy.object(id % 2 ? id + 1 : id - 1)),
      [true, true, true, true],
    );
  }
});

test('data that several fields share is still shared, whichever of their entities a migration keeps', () => {
  const [world, copy] = [new World(), new World()];
  const loot = { gold: 5 };
  world.setResource(Cargo);
  world.getResource(Cargo).any = [loot];
  for (const id of world.spawnMany(3, Cargo)) world.get(id, Cargo).any = loot;
  load(copy, save(world), { components: [Cargo], migrate: ({ entities }) => void entities.shift() });
  copy.get(2, Cargo).any.gold++;
  assert.deepEqual([copy.get(3, Cargo).any.gold, copy.getResource(Cargo).any[0].gold, loot.gold], [6, 6, 5]);
});

test('meta is written in its place, even where it shares', () => {
  const world = new World();
  const rules = { version: 2 };
  world.get(world.spawn(Cargo), Cargo).any = rules;
  assert.deepEqual(JSON.parse(save(world, { meta: { rules, again: rules } })).meta, { rules, again: rules });
  let doubled = [];
  for (let i = 0; i < 60; i++) doubled = [doubled, doubled];
  rules.self = rules;
  for (const meta of [rules, doubled]) refuses('NOT_SERIALIZABLE', () => save(world, { meta }), /at meta:/);
});

test('only leaves out the other entities, and every ref and parent that leads to one', () => {
  const world = new World();
  const [root, out] = [world.spawn(Health), world.spawn(Frozen)];
  const [a, b, c, d] = [root, out, null, null].map((id) => world.spawn(Health, Target.with({ id })));
  for (const child of [c, out, a]) world.setParent(child, root);
  world.setParent(b, out);
  world.disable(d);
  world.setResource(Target.with({ id: out }));
  const { entities, resources, nextId } = JSON.parse(save(world, { only: world.query(Health) }));
  assert.deepEqual(
    entities.map(({ id, parent, order, components }) => [id, parent, order, components.Target?.id]),
    [
      [root, undefined, undefined, undefined],
      [a, root, 1, root],
      [b, undefined, undefined, null],
      [c, root, 0, null],
      [d, undefined, undefined, null],
    ],
  );
  assert.deepEqual([resources, nextId], [{ Target: { id: null } }, d + 1]);
  const text = save(world, { only: world.query(Health).includeDisabled() });
  for (const only of [[d, c, b, a, a, null, 99, root], new Set([root, a, b, c, d]), Uint32Array.of(root, a, b, c, d)]) {
    assert.equal(save(world, { only }), text);
  }
  assert.deepEqual(JSON.parse(save(world, { only: [] })).entities, []);
});

test('only saves an entity as disabled if a parent that is left out had disabled it', () => {
  const [world, copy] = [new World(), new World()];
  const [top, middle, child, grandchild, other, otherChild] = world.spawnMany(6);
  for (const [id, parent] of [
    [middle, top],
    [child, middle],
    [grandchild, child],
    [otherChild, other],
  ]) {
    world.setParent(id, parent);
  }
  world.disable(top);
  load(copy, save(world, { only: [child, grandchild, otherChild] }));
  assert.deepEqual([...copy.query()], [otherChild]);
  copy.enable(child);
  assert.deepEqual([...copy.query()], [child, grandchild, otherChild]);
});

test('only keeps the order of a few children among very many', () => {
  const [world, copy] = [new World(), new World()];
  const [parent, ...children] = world.spawnMany(15_000);
  for (const child of children.reverse()) world.setParent(child, parent);
  const some = children.filter((id) => id % 3 === 0);
  load(copy, save(world, { only: [parent, ...some] }));
  assert.deepEqual([...copy.childrenOf(parent)], some);
});

test('an objects.load that is async is refused', () => {
  const world = new World();
  world.spawnObject('ship', {});
  const objects = { load: async (data) => data };
  for (const merge of [false, true]) {
    refusesUnchanged(
      world,
      'INVALID_ARGUMENT',
      () => load(world, save(world), { objects, merge }),
      /objects\.load.*promise/,
    );
  }
});

test('an argument after the options is refused', () => {
  const world = new World();
  world.spawn();
  refuses('INVALID_ARGUMENT', () => save(world, {}, { only: [] }), /^save:/);
  refusesUnchanged(world, 'INVALID_ARGUMENT', () => load(world, save(new World()), {}, { merge: true }), /^load:/);
});

test('only keeps an object whose first holder is left out', () => {
  const [world, copy, shared] = [new World(), new World(), { hp: 1 }];
  const ids = [1, 2, 3].map(() => world.spawnObject('ship', shared));
  load(copy, save(world, { only: ids.slice(1) }));
  assert.ok(copy.object(2).hp === 1 && copy.object(2) === copy.object(3));
});

test('a wrong only or meta is refused', () => {
  const world = new World();
  for (const only of [null, 1, '1', Health, [Health], ['1'], new World().query()]) {
    refuses('INVALID_ARGUMENT', () => save(world, { only }), /only/);
  }
  refuses('NOT_SERIALIZABLE', () => save(world, { meta: { at: new WeakMap() } }), /meta\.at/);
});

test('a save outlives a renamed field through meta and migrate', () => {
  const old = new World();
  old.spawn(Health.with({ hp: 7 }));
  const Renamed = defineComponent('Health', { points: 0 });
  const [world, text] = [new World(), save(old, { meta: { version: 1 } })];
  refuses('INVALID_SAVE', () => load(world, text, { components: [Renamed] }), /Health\.hp.*unknown field.*migrate/);
  refuses('INVALID_SAVE', () => load(world, text), /unknown component.*migrate/);
  const migrate = (document) => {
    if (document.meta.version >= 2) return document;
    for (const { components } of document.entities) components.Health = { points: components.Health.hp };
  };
  load(world, text, { components: [Renamed], migrate });
  load(world, save(world, { meta: { version: 2 } }), { migrate, merge: true });
  assert.deepEqual([world.read(1, Renamed), world.read(2, Renamed)], [{ points: 7 }, { points: 7 }]);
});

test('a migration that goes wrong changes nothing', () => {
  const world = new World();
  world.spawn(Cargo, Health);
  const text = save(world);
  world.spawn();
  const setting = (name, values) => (document) => void Object.assign(document.entities[0].components[name], values);
  const cycle = [];
  cycle.push(cycle);
  for (const [code, migrate, message] of [
    ['INVALID_ARGUMENT', 'no', /function/],
    ['INVALID_ARGUMENT', (document) => ({ ...document }), /in place/],
    ['INVALID_ARGUMENT', async () => {}, /await/],
    ['INVALID_SAVE', (document) => delete document.entities[0], /entities\[0\]/],
    ['INVALID_SAVE', (document) => delete document.entities, /entities/],
    ['INVALID_SAVE', setting('Health', { hp: undefined }), /Health\.hp/],
    ['INVALID_SAVE', setting('Cargo', { any: [new Date()] }), /Cargo\.any\[0\].*Date/],
    ['INVALID_SAVE', setting('Cargo', { any: cycle }), /deep/],
  ]) {
    refusesUnchanged(world, code, () => load(world, text, { migrate }), message);
  }
  assert.throws(() => load(world, text, { migrate: () => assert.fail('mine') }), /mine/);
  for (const damaged of ['{}', text.replace('"version":3', '"version":9')]) {
    refusesUnchanged(world, 'INVALID_SAVE', () => load(world, damaged, { migrate: assert.fail }));
  }
});
