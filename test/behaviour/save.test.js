import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Disabled, defineComponent, load, save, World } from 'entity-wasm';
import fc from 'fast-check';
import { harmlessEdits, mutationsOf } from '../support/edits.js';
import { Health, Position, readFixture, refuses, refusesUnchanged, smallWorld } from '../support/helpers.js';
import { Bag, components, Link, Numbers, Tag } from '../support/saved-world.js';

const fixture = readFixture('save-v1');

function loaded(text, options) {
  const world = smallWorld();
  load(world, text, { components, ...options });
  return world;
}

function edited(change) {
  const document = JSON.parse(fixture);
  change(document, ...document.entities);
  return JSON.stringify(document);
}

function inhabited() {
  const world = new World();
  world.spawnObject('resident', {}, Position.with({ x: 1 }));
  return world;
}

test('random worlds come back the same', () => {
  const key = fc.oneof(fc.string(), fc.constantFrom('$', '$$', '__proto__', 'toJSON', 'constructor'));
  const data = fc.anything({ key, maxDepth: 3, maxKeys: 3, stringUnit: 'binary' });
  const numbers = fc.record({
    ...Object.fromEntries([...'fdabcegh'].map((field) => [field, fc.oneof(fc.double(), fc.integer())])),
    on: fc.boolean(),
  });
  const index = fc.nat({ max: 20 });
  const entity = fc.record(
    {
      numbers,
      to: index,
      any: data,
      type: fc.string(),
      object: fc.dictionary(fc.string(), data, { maxKeys: 2, noNullPrototype: true }),
      parent: index,
      disabled: fc.constant(true),
      doomed: fc.constant(true),
    },
    { requiredKeys: [] },
  );
  const roundTrips = (entities, resources) => {
    const world = smallWorld();
    const partsOf = (spec) =>
      [
        spec.numbers && Numbers.with(spec.numbers),
        spec.to && Link.with({ to: spec.to }),
        'any' in spec && Bag.with({ any: spec.any }),
        spec.disabled && Tag,
      ].filter(Boolean);
    for (const { type, object = {} } of entities)
      type === undefined ? world.spawn() : world.spawnObject(type, structuredClone(object));
    for (const [i, spec] of [...entities.entries()].reverse()) {
      world.add(i + 1, ...partsOf(spec), ...(spec.disabled ? [Disabled] : []));
      if (spec.parent > 0 && spec.parent <= i) world.setParent(i + 1, spec.parent);
    }
    for (const part of partsOf(resources)) world.setResource(part);
    world.destroyMany(entities.map((spec, i) => spec.doomed && spec.to < 9 && i + 1));
    const text = save(world);
    const copy = loaded(text);
    const seen = (each) =>
      Array.from(each.entities(), (id) => [
        each.object(id),
        each.childrenOf(id),
        ...components.map((component) => each.get(id, component)?.toJSON()),
      ]);
    assert.deepEqual(structuredClone(seen(copy)), structuredClone(seen(world)));
    assert.deepEqual([copy.checksum(), save(copy), copy.spawn()], [world.checksum(), text, world.spawn()]);
  };
  fc.assert(fc.property(fc.array(entity, { maxLength: 20, size: 'max' }), entity, roundTrips), {
    seed: 5,
    numRuns: 200,
  });
});

test('a save loads the same as editors keep it', () => {
  for (const text of [...harmlessEdits(fixture), edited((document) => document.entities.reverse())]) {
    assert.deepEqual(JSON.parse(save(loaded(text))), JSON.parse(save(loaded(fixture))));
  }
});

test('a save that is cut short anywhere is refused, saying where', () => {
  const world = inhabited();
  for (let length = 0; length < fixture.trimEnd().length; length++) {
    refuses(
      'INVALID_SAVE',
      () => load(world, fixture.slice(0, length), { components }),
      /line \d+, column \d+.*incomplete/,
    );
  }
  refuses(
    'INVALID_SAVE',
    () => load(world, fixture.replace('"version": 1,', '"version": 1')),
    /not JSON at line 4, column 3/,
  );
  refuses('INVALID_SAVE', () => load(world, `${fixture}{}`), /not JSON at line 30, column 1/);
  for (const text of ['hello', `${fixture}x`]) refuses('INVALID_SAVE', () => load(world, text), /not JSON/);
  assert.equal(world.count, 1);
});

test('a wrong save is refused, saying where, and the world is as it was', () => {
  const world = inhabited();
  const fields = world.get(1, Position);
  world.onReset(assert.fail);
  const cases = [
    [(document) => (document.format = 'other'), /format.*"other"/],
    [(document) => (document.version = 4), /version:.* 4\b/],
    [(document) => (document.nextId = 6), /entities\[2\]\.id \(entity 7\).*nextId/],
    [(document) => (document.entities = {}), /\bentities:/],
    [(document) => (document.entities[1] = 5), /entities\[1\]:/],
    [(_, a) => (a.components.Numbers.f = 'fast'), /entities\[0\]\.components\.Numbers\.f \(entity 2\).*"fast"/],
    [(_, a) => (a.components.Numbers.f = 1e40), /Numbers\.f .*1e\+40.*f32/],
    [(_, a) => (a.components.Numbers.f = -3.5e38), /Numbers\.f .*f32/],
    [(_, a) => (a.components.Numbers.b = 256), /Numbers\.b .*0 to 255/],
    [(_, a) => (a.components.Numbers.on = 1), /Numbers\.on /],
    [(_, a) => (a.components.Link.to = '7'), /Link\.to/],
    [(_, a) => (a.components.Link.from = 1), /Link\.from /],
    [(_, a) => (a.components.Gone = {}), /components\.Gone /],
    [(_, a) => (a.object.hp = { $: 'much' }), /object\.hp/],
    [(_, a) => (a.object = 5), /objects\.load/],
    [(_, a) => delete a.type, /\.type/],
    [(_, a) => (a.parent = 5), /cycle/],
    [(_, a) => (a.disabled = 'yes'), /disabled/],
    [(_, a) => (a.parnet = 5), /\.parnet /],
    [(_, _a, b) => (b.id = 7), /\.id \(entity 7\)/],
    [(_, _a, b) => (b.id = '5'), /entities\[1\]\.id/],
    [(_, _a, b) => (b.parent = 5), /cycle/],
    [(_, _a, b) => (b.parent = 6), /\.parent .* 6\b/],
    [(_, _a, _b, c) => (c.components.Bag.name = 5), /Bag\.name/],
    [(_, _a, _b, _c, d) => (d.objectOf = 5), /\.objectOf /],
    [(_, _a, _b, _c, d) => delete d.objectOf, /objectOf/],
  ];
  for (const merge of [false, true]) {
    for (const [change, message] of cases)
      refusesUnchanged(world, 'INVALID_SAVE', () => load(world, edited(change), { components, merge }), message);
  }
  for (const text of ['[]', 'null', '5']) refuses('INVALID_SAVE', () => load(world, text), /save\(\)/);
  assert.equal(fields.x, 1);
});

test('a mutated save loads or is refused, and never crashes', () => {
  const world = inhabited();
  const outcomes = new Set();
  const survives = (text, merge) => {
    const before = world.checksum();
    try {
      load(world, text, { components, merge });
    } catch (error) {
      assert.deepEqual([error.code, world.checksum()], ['ECS.INVALID_SAVE', before], error);
      return void outcomes.add('refused');
    }
    assert.equal(loaded(save(world), { components: [Position, ...components] }).checksum(), world.checksum());
    outcomes.add('loaded');
  };
  fc.assert(fc.property(mutationsOf(fixture), fc.boolean(), survives), { seed: 9, numRuns: 4000 });
  assert.deepEqual([outcomes.size, {}.id], [2, undefined]);
});

test('a missing field takes its default, a dangling ref is null, and ignoreUnknown skips the rest', () => {
  const text = edited((document, a) => {
    Object.assign(a.components, { Numbers: { d: 4, old: 1 }, Gone: { x: 1 }, Link: { to: 3 } });
    document.note = 'mine';
  });
  const world = loaded(text, { ignoreUnknown: true });
  assert.deepEqual([world.get(2, Numbers).d, world.get(2, Numbers).h, world.get(2, Link).to], [4, 0, null]);
});

test('data of any depth is saved, and text that nests past the limit is refused', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  const world = new World();
  const bag = world.get(world.spawn(Bag.with({ any: 'here' })), Bag);
  const text = save(world);
  bag.any = JSON.parse(nested(500));
  assert.equal(loaded(text.replace('"here"', nested(500))).checksum(), world.checksum());
  for (const depth of [501, 1e6])
    refuses('INVALID_SAVE', () => loaded(text.replace('"here"', nested(depth))), /^.{0,200}500 deep/);
  bag.any = JSON.parse(nested(2000));
  const deep = save(world);
  assert.equal(save(loaded(deep)), deep);
});

test('what would be lost is refused, naming the place', () => {
  class Sword {}
  const world = new World();
  const bag = world.get(world.spawn(Bag), Bag);
  for (const [any, message] of [
    [{ held: [new Sword()] }, /Bag\.any\.held\[0\] \(entity 1\).*Sword/],
    [[() => 1], /function/],
    [[1n], /1n/],
  ]) {
    bag.any = any;
    refuses('NOT_SERIALIZABLE', () => save(world), message);
  }
  bag.any = null;
  world.spawnObject('sword', new Sword());
  refuses('NOT_SERIALIZABLE', () => save(world), /object \(entity 2\).*pass objects/);
});

test('registered objects pass through the objects option', () => {
  class Ship {
    constructor(hp) {
      this.hp = hp;
    }
  }
  const world = new World();
  world.spawnObject('ship', new Ship(3));
  const objects = { save: (ship, type) => `${type} ${ship.hp}`, load: (data, type) => new Ship(`${type}: ${data}`) };
  const text = save(world, { objects });
  assert.deepEqual(
    loaded(text, { objects }).object(1),
    Object.assign(new Ship('ship: ship 3'), { eid: 1, _entityType: 'ship' }),
  );
  for (const make of [() => null, () => Object.freeze({})])
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => load(world, text, { objects: { load: make } }));
  assert.throws(() => load(world, text, { objects: { load: () => assert.fail('from load') } }), /from load/);
  assert.equal(world.object(1).hp, 3);
});

test('a replacing load is a reset', () => {
  const world = inhabited();
  const log = [];
  world.setResource(Health);
  world.onAdd(Link, assert.fail);
  world.onDestroy(assert.fail);
  world.onReset(() => log.push(world.count));
  world.query().chunks(() => refuses('WORLD_BUSY', () => load(world, fixture, { components })));
  assert.equal(load(world, fixture, { components: [...components, Disabled] }), undefined);
  assert.deepEqual([log, world.getResource(Health)], [[4], null]);
});

test('a merge remaps forward, self and mutual refs before any hook runs, and ignores resources', () => {
  const source = new World();
  for (const to of [3, 2, 1]) source.spawnObject('linked', { to }, Link);
  source.query(Link).each((id, link) => (link.to = source.object(id).to));
  source.setParent(1, 3);
  source.setResource(Health);
  const world = new World();
  world.spawnMany(10, Link.with({ to: 1 }));
  const seen = [];
  world.onAdd(Link, (id) =>
    seen.push([world.object(id).eid, [11, 12, 13].map((each) => world.get(each, Link).to).join(), world.parentOf(11)]),
  );
  assert.deepEqual(
    [...load(world, save(source), { merge: true })],
    [
      [1, 11],
      [2, 12],
      [3, 13],
    ],
  );
  assert.deepEqual(
    seen,
    [11, 12, 13].map((id) => [id, '13,12,11', 13]),
  );
  assert.deepEqual([world.count, world.get(10, Link).to, world.getResource(Health)], [13, 1, null]);
});

test('running out of memory, ids or components midway changes nothing', () => {
  const large = new World();
  large.spawnMany(40_000, Numbers, Bag);
  const text = save(large);
  for (const merge of [false, true]) {
    const small = new World({ maxMemory: 2 ** 20 });
    const fields = small.get(small.spawnObject('a', {}, Bag.with({ name: 'kept' })), Bag);
    refusesUnchanged(small, 'OUT_OF_MEMORY', () => load(small, text, { components, merge }));
    assert.deepEqual([fields.name, small.object(1).eid], ['kept', 1]);
    const narrow = new World({ maxComponents: 2 });
    refusesUnchanged(narrow, 'COMPONENT_LIMIT_REACHED', () => load(narrow, fixture, { components, merge }));
  }
  const last = loaded(edited((document) => (document.nextId = 2 ** 32 - 2)));
  refusesUnchanged(last, 'IDS_EXHAUSTED', () => load(last, fixture, { merge: true }));
});

test('bad arguments are refused', () => {
  const world = inhabited();
  const options = [
    null,
    { component: [] },
    { components: Link },
    { components: ['Link'] },
    { merge: 1 },
    { objects: {} },
  ];
  for (const each of options) refuses('INVALID_ARGUMENT', () => load(world, fixture, each));
  for (const call of [() => load(world, null), () => load(fixture), () => save({}), () => save(world, { objects: {} })])
    refuses('INVALID_ARGUMENT', call);
  refuses('COMPONENT_NAME_CONFLICT', () => load(world, fixture, { components: [defineComponent('Position', {})] }));
});

test('a long save is the text that JSON.stringify gives, and each entity has its own keys in it', () => {
  const world = new World();
  const shared = [1];
  const entities = Array.from({ length: 1000 }, (_, n) => {
    const id = n % 7 === 0 ? world.spawnObject('crate', { n, shared }) : world.spawn();
    const entity = n % 7 === 0 ? { id, type: 'crate' } : { id };
    if (n % 5 === 4) {
      world.setParent(id, id - 1);
      Object.assign(entity, { parent: id - 1, order: 0 });
    }
    if (n % 300 === 255) {
      world.disable(id);
      entity.disabled = true;
    }
    if (n % 3 === 0) {
      world.add(id, Health.with({ hp: n }));
      entity.components = { Health: world.read(id, Health) };
    }
    if (n % 7 === 0) entity.object = { n, shared: { $: 'shared', id: 1 }, eid: id, _entityType: 'crate' };
    return entity;
  });
  const text = save(world);
  assert.equal(text, JSON.stringify({ ...JSON.parse(text), entities }));
  assert.equal(save(loaded(text, { components: [Health] })), text);
});
