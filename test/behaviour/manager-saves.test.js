// What a manager's save keeps, and what it says when it cannot.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Entity, EntityManager } from 'entity-wasm/manager';
import fc from 'fast-check';
import { harmlessEdits, mutationsOf } from '../support/edits.js';
import { readFixture, refuses } from '../support/helpers.js';
import { Position, Stats } from '../support/saved-classes.js';

class Bag extends Map {
  constructor(limit) {
    super();
    assert.ok(limit, 'loading ran the constructor');
    this.limit = limit;
  }
  set(key, count) {
    return super.set(key, (this.get(key) ?? 0) + count);
  }
}
class Tags extends Set {}
class Path extends Array {}

const classes = [Bag, Tags, Path, Stats, Position];

const [VERSION_1, VERSION_2, VERSION_3] = ['manager-v1', 'manager-v2', 'manager-v3'].map(readFixture);

function holding(component) {
  const manager = new EntityManager();
  manager.createEntity('a').addComponent(component);
  return manager;
}

function loaded(text, types = classes) {
  const manager = new EntityManager();
  manager.deserialize(text, types);
  return manager;
}

const componentIn = (text, type) => loaded(text, [type]).with()[0].getComponent(type);
const roundTrip = (component) => componentIn(holding(component).serialize(), component.constructor);
const saveOf = (components) => JSON.stringify([{ id: 1, name: 'a', components }]);
const namesOf = (manager) => new Map(Array.from(manager.entities, ([name, { id }]) => [name, id]));

test('a Map, Set or Array component comes back as a real one, with its fields', () => {
  const components = [
    Object.assign(new Bag(3).set('gold', 5).set({ rare: true }, Number.NaN), { $: [1] }),
    new Bag(1),
    Object.assign(new Tags(['b', 'a', undefined]), { owner: 'me' }),
    new (class Deeper extends Tags {})([1]),
    Object.assign(Path.of(1, [2]), { loops: true }),
    new Path(3),
    new Map([[1, 2]]),
  ];
  for (const component of components) {
    const copy = roundTrip(component);
    assert.deepEqual(copy, component);
    assert.deepEqual([...copy], [...component]);
  }
});

test('a static deserialize gives the fields their defaults, and the contents are those that were saved', () => {
  class Keys extends Set {
    worn = false;
    constructor() {
      super(['rusty']);
    }
    static deserialize = (data) => Object.assign(new Keys(), data);
  }
  for (const contents of [[], ['gold']]) {
    const keys = Object.assign(new Keys(), { worn: true });
    keys.clear();
    for (const key of contents) keys.add(key);
    assert.deepEqual(roundTrip(keys), keys);
  }
});

test('version 1 saves of such classes load, as does a list of entity.serialize()', () => {
  assert.deepEqual(componentIn(saveOf({ Bag: { limit: 2 } }), Bag), new Bag(2));
  assert.deepEqual(componentIn(saveOf({ Path: { 0: 'a', 1: 'b' } }), Path), Path.of('a', 'b'));
  const entity = new Entity('a').addComponent(new Tags([1]));
  assert.deepEqual(componentIn(JSON.stringify([entity.serialize()]), Tags), new Tags([1]));
});

test('contents that would be lost are refused, unless the class saves them', () => {
  const bases = [[Date], [Float32Array, 2], [WeakMap], [WeakSet], [RegExp], [ArrayBuffer], [Error], [WeakRef, {}]];
  for (const [Base, ...args] of bases) {
    class Odd extends Base {}
    const message = new RegExp(`Odd .*${Base.name}\\b.*serialize\\(\\)`);
    refuses('NOT_SERIALIZABLE', () => holding(new Odd(...args)).serialize(), message);
  }
  refuses('NOT_SERIALIZABLE', () => holding(new Tags([new WeakMap()])).serialize(), /Tags\.\$\[0\]/);
  refuses('NOT_SERIALIZABLE', () => holding(new Proxy(new Tags(), {})).serialize(), /proxy/);

  class Born extends Date {
    serialize() {
      return this.getTime();
    }
    static deserialize = (time) => new Born(time);
  }
  class Vector extends Float32Array {
    static deserialize = (items) => Vector.from(Object.values(items));
  }
  for (const component of [new Born(5), Vector.of(1, 2)]) assert.deepEqual(roundTrip(component), component);
});

test('state that a save would lose is refused, by name', () => {
  class Purse {
    #coins = 1;
    count = () => this.#coins;
    serialize() {
      return {};
    }
  }
  class Secret {
    #value = 1;
    toString() {
      return `it's ${this.#value}`;
    }
  }
  class Heir extends Secret {}
  class Marked {
    [Symbol('mark')] = 1;
  }
  class Stamp extends Date {
    serialize = () => ({});
  }
  class Live {
    constructor() {
      Object.defineProperty(this, 'now', { get: Date.now, enumerable: true });
    }
  }
  class Shy {
    constructor() {
      Object.defineProperty(this, 'score', { value: 1 });
    }
  }
  const cases = [
    [Purse, /Purse.*#private/],
    [Heir, /Heir.*#private/],
    [Marked, /Marked.*Symbol\(mark\)/],
    [Stamp, /Stamp.*Date/],
    [Shy, /Shy.*score/],
    [Live, /Live.*now/],
  ];
  for (const [Type, message] of cases) refuses('NOT_SERIALIZABLE', () => holding(new Type()).serialize(), message);
  assert.ok(componentIn(saveOf({ Secret: {} }), Secret) instanceof Secret, 'an earlier save of such a class loads');
});

test('what a save would lose of an entity or of the manager is refused, by name', () => {
  class Boss extends Entity {}
  const cases = [
    [(_, hero) => Object.assign(hero, { score: 1 }), /score/],
    [(_, hero) => Object.assign(hero, { [Symbol('mark')]: 1 }), /Symbol\(mark\)/],
    [(manager) => manager.entities.set('Boss', new Boss('Boss')), /Boss/],
    [(manager, hero) => Object.assign(manager, { playerEntity: hero }), /playerEntity/],
    [(manager, hero) => Object.assign(manager, { player2Entity: hero }), /player2Entity/],
    [(manager, hero) => manager.entities.set(5, hero), /key 5\b/],
  ];
  for (const [change, message] of cases) {
    const manager = new EntityManager();
    change(manager, manager.createEntity('Hero'));
    refuses('NOT_SERIALIZABLE', () => manager.serialize(), message);
  }
});

test('a class that loses nothing is not refused', () => {
  class Paint {
    static #made = 0;
    // Not this.#colour.
    colour = 'a.#fff';
    serial = Paint.#made++;
  }
  class Whole {
    #value = 1;
    serialize() {
      return this.#value;
    }
    static deserialize = () => new Whole();
  }
  for (const component of [new Paint(), new Whole(), new Tags([1])]) assert.deepEqual(roundTrip(component), component);
});

test('the same names lead to the same entities, in the same order', () => {
  const name = fc.constantFrom('Player', 'Player2', '', '7', '__proto__');
  const step = fc.tuple(fc.constantFrom('create', 'set', 'rename', 'remove'), name, fc.nat());
  const keepsNames = (steps) => {
    const manager = new EntityManager();
    const made = [new Entity('Hero')];
    for (const [action, name, which] of steps) {
      const entity = made[which % made.length];
      if (action === 'create') made.push(manager.createEntity(name));
      if (action === 'set') manager.entities.set(name, entity);
      if (action === 'rename') entity.name = name;
      if (action === 'remove') manager.removeEntity(entity);
    }
    const text = manager.serialize();
    const copy = loaded(text);
    assert.deepEqual([...namesOf(copy)], [...namesOf(manager)]);
    assert.deepEqual([copy.playerEntity?.id, copy.serialize()], [manager.playerEntity?.id, text]);
    copy.entities.clear();
    assert.deepEqual(copy.with(), []);
  };
  fc.assert(fc.property(fc.array(step), keepsNames), { seed: 4, numRuns: 80 });
});

test('fields hold any data, and what is shared or cyclic stays so', () => {
  class Crew {}
  const roster = new Map([['since', new Date(5)]]);
  roster.set('self', roster);
  const manager = holding(Object.assign(new Crew(), { roster, grid: Uint8Array.of(1, 2) }));
  manager.search('a').addComponent(new Tags([roster]));
  const alone = JSON.stringify([manager.search('a').serialize()]);
  manager.createEntity('b').addComponent(Object.assign(new Crew(), { roster }));
  manager.createEntity('c').addComponent(manager.search('a').getComponent(Crew));

  const [a, b, c] = loaded(manager.serialize(), [Crew, Tags]).with();
  assert.deepEqual(a.getComponent(Crew), manager.search('a').getComponent(Crew));
  assert.equal(b.getComponent(Crew).roster, a.getComponent(Crew).roster);
  assert.equal(c.getComponent(Crew), a.getComponent(Crew));
  for (const entity of [a, loaded(alone, [Crew, Tags]).search('a')]) {
    assert.ok(entity.getComponent(Tags).has(entity.getComponent(Crew).roster.get('self')));
  }
});

test('a serialize() may fill one object again and again, and must give fields unless there is a deserialize', () => {
  const reused = {};
  class Score {
    serialize() {
      return Object.assign(reused, this);
    }
  }
  const manager = new EntityManager();
  for (const points of [1, 2]) manager.createEntity('a').addComponent(Object.assign(new Score(), { points }));
  const copies = loaded(manager.serialize(), [Score]).with();
  assert.deepEqual(
    copies.map((entity) => entity.getComponent(Score).points),
    [1, 2],
  );
  class Bare {
    serialize = () => 5;
  }
  refuses('NOT_SERIALIZABLE', () => holding(new Bare()).serialize(), /Bare.*deserialize/);
});

// It comes before the other fixtures, which raise the counter as far.
test('the version 1 fixture loads whole, as editors keep it too, and raises the counter', () => {
  for (const text of [VERSION_1, ...harmlessEdits(VERSION_1)]) {
    const manager = new EntityManager();
    manager.createEntity('Replaced');
    manager.deserialize(text, classes);
    const player = manager.playerEntity;
    assert.deepEqual(
      [player.id, manager.with().map(({ name }) => name), manager.with(Position).map(({ id }) => id)],
      [41, ['Player', 'Rock'], [41]],
    );
    assert.deepEqual(player.getComponent(Stats), Object.assign(new Stats(7), { best: Infinity, items: ['剣'] }));
    assert.deepEqual(JSON.parse(manager.serialize()).entities, JSON.parse(VERSION_1));
    assert.ok(manager.createEntity('Next').id > 90_000);
  }
});

test('the version 3 fixture loads whole, and is what would be written', () => {
  for (const text of [VERSION_3, ...harmlessEdits(VERSION_3)]) {
    const manager = loaded(text);
    const [hero, rock, twin] = manager.with();
    const { seen, born, heights } = hero.getComponent(Bag);
    assert.deepEqual(
      [...namesOf(manager)],
      [
        ['Rock', 42],
        ['7', 90000],
        ['Player', 41],
      ],
    );
    assert.deepEqual([seen, born, heights], [new Set(['cave']), new Date(0), Int16Array.of(-1, 2)]);
    assert.equal(rock.getComponent(Path)[0], seen);
    assert.equal(twin.getComponent(Path), rock.getComponent(Path));
    assert.deepEqual(JSON.parse(manager.serialize()), JSON.parse(VERSION_3));
  }
});

test('a wrong version 3 save is refused, saying where', () => {
  const cases = [
    ['["Rock", 42]', '["Rock"]', /names\[0\]/],
    ['["Rock", 42]', '["Player", 42]', /names\.Player/],
    ['"entity": 42', '"entity": 41', /entities\[2\]\.components\.Path .* 41\b/],
    ['"1": {', '"2": {', /Bag\.seen .*shared/],
  ];
  for (const [from, to, message] of cases) refuses('INVALID_SAVE', () => loaded(VERSION_3.replace(from, to)), message);
});

test('the version 2 fixture loads whole, as editors keep it too', () => {
  for (const text of [VERSION_2, ...harmlessEdits(VERSION_2)]) {
    const manager = loaded(text);
    const [bag, rock] = [manager.playerEntity.getComponent(Bag), manager.search('Rock')];
    assert.deepEqual([manager.playerEntity.name, rock.id, manager.with().length], ['Hero', 42, 3]);
    assert.deepEqual([bag.get('剣'), bag.get(7), { ...bag }], [1, Number.NaN, { limit: 9, $: 'coins' }]);
    assert.deepEqual([...rock.getComponent(Tags), ...rock.getComponent(Path)], ['heavy', 2, 5, 6, undefined]);
    assert.deepEqual(JSON.parse(manager.serialize()).entities, JSON.parse(VERSION_2).entities);
  }
});

test('a wrong version 2 save is refused, saying where, and nothing changes', () => {
  const manager = new EntityManager();
  const kept = manager.createEntity('Kept');
  const edited = (from, to) => VERSION_2.replace('90000', '900000').replace(from, to);
  const replaced = (members) => JSON.stringify({ ...JSON.parse(VERSION_2), ...members });
  const cases = [
    [replaced({ version: 4, more: 1 }), /version:.* 4\b/],
    [replaced({ version: 1 }), /version:.* 1\b/],
    [replaced({ format: 'entity-wasm' }), /entity-wasm\/manager/],
    [replaced({ more: 1 }), /\bmore:/],
    [replaced({ names: undefined }), /\bnames:/],
    [replaced({ entities: {} }), /\bentities:/],
    [edited('"Player": 41', '"Player": "41"'), /names\.Player:.*"41"/],
    [edited('"Player": 41', '"Player": 40'), /names\.Player:.* 40\b/],
    [edited('"Player": 41', '"Player": 42'), /names\.Rock:.* 42\b/],
    [edited('"Hero"', '5'), /entities\[0\]\.name/],
    [edited('["剣", 1]', '["剣"]'), /Bag\.\$\[0\] \(entity 41\)/],
    [edited('"heavy"', '2'), /Tags\.\$\[1\] .*duplicate/],
    [edited('"0": 5', '"$": []'), /Path\.\$ .*Map/],
    [edited('"length": 3', '"length": -1'), /Path\.length/],
  ];
  for (const [text, message] of cases) refuses('INVALID_SAVE', () => manager.deserialize(text, classes), message);
  assert.deepEqual([namesOf(manager), new Entity('').id], [new Map([['Kept', kept.id]]), kept.id + 1]);
});

test('a wrong version 1 save is refused, saying where, and the manager is as it was', () => {
  const manager = new EntityManager();
  const kept = manager.createEntity('Kept');
  const cases = [
    [VERSION_1.slice(0, 60), /stops short/],
    ['{"format":"entity-wasm"}', /entity-wasm\/manager/],
    [VERSION_1.replace('90000', '41'), /\[1\]\.id .*duplicate/],
    [VERSION_1.replace('"Rock"', '5'), /\[1\]\.name/],
    [VERSION_1.replace('"pos"', '"Gone"'), /\[0\]\.components\.Gone \(entity 41\)/],
    [VERSION_1.replace('"name"', '"nmae": 1, "name"'), /nmae/],
  ];
  for (const [text, message] of cases) refuses('INVALID_SAVE', () => manager.deserialize(text, classes), message);
  const Careless = Object.assign(class {}, { componentName: 'pos', deserialize: () => ({}) });
  refuses('INVALID_ARGUMENT', () => manager.deserialize(VERSION_1, [Stats, Careless]), /\.deserialize/);
  assert.ok(manager.search('Kept') === kept && new Entity('').id === kept.id + 1);
});

test('what could not be loaded again is not saved, and a field that cannot be set is not loaded', () => {
  const manager = new EntityManager();
  const entity = manager.createEntity('a');
  const text = manager.serialize();
  entity.name = 5;
  refuses('NOT_SERIALIZABLE', () => manager.serialize(), /name/);
  manager.deserialize(text, []);
  manager.entities.set('again', Object.assign(entity, { name: 'again' }));
  refuses('INVALID_ARGUMENT', () => manager.serialize(), /two entities/);
  refuses('INVALID_ARGUMENT', () => new Entity('b').addComponent(new (class {})()).serialize(), /componentName/);
  Object.defineProperty(Stats.prototype, 'power', { get: () => 1 });
  refuses('INVALID_SAVE', () => manager.deserialize(VERSION_1.replace('"hp"', '"power"'), classes), /Stats\.power/);
});

test('a field named __proto__ stays data', () => {
  const manager = loaded(VERSION_1.replace('"items"', '"__proto__"'));
  assert.equal(Object.getPrototypeOf(manager.playerEntity.getComponent(Stats)), Stats.prototype);
});

test('a mutated save of any version loads or is refused', () => {
  const manager = new EntityManager();
  const survives = (text) => {
    try {
      manager.deserialize(text, classes);
    } catch (error) {
      assert.equal(error.code, 'ECS.INVALID_SAVE', error);
    }
  };
  for (const text of [VERSION_1, VERSION_2, VERSION_3])
    fc.assert(fc.property(mutationsOf(text), survives), { seed: 4, numRuns: 2000 });
});
