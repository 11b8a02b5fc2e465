// What `bind` copies. bind-changes.test.js has what may happen to the world during a run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bind, defineComponent, f32, f64, i8, i16, i32, ref, u8, u16, u32 } from 'entity-wasm';
import { grid, kernel } from 'entity-wasm/systems';
import { collect, Frozen, Position, refuses, refusesCalls, refusesUnchanged, smallWorld } from '../support/helpers.js';

/** A world with these objects as enemies. `fields(i)` gives the component of one. */
function bound(component, ...objects) {
  const world = smallWorld();
  const ids = objects.map((object) => world.spawnObject('enemy', object));
  return { world, ids, enemies: bind(world, 'enemy', component), fields: (i = 0) => world.get(ids[i], component) };
}

const unlabelled = ({ eid: _, _entityType, ...rest }) => rest;
const nothing = () => {};

test('a kernel and a grid work on the objects of the bound type, and on no others', () => {
  const [left, right, far] = [0, 2, 50].map((x) => ({ name: 'imp', x, y: 1 }));
  const { world, enemies } = bound(Position, left, right, far);
  const coin = { x: 1, y: 1 };
  world.spawnObject('coin', coin);
  const crowd = grid(world.query(Position), { cell: 4 }, (p) => {
    'use kernel';
    return { at: p };
  });
  const separate = kernel(world.query(Position), {}, (_, p) => {
    'use kernel';
    crowd.near(p, 4, (_id, other) => {
      p.y += p.x - other.x;
    });
  });
  enemies.run(() => {
    crowd.update();
    separate();
  });
  assert.deepEqual([left.y, right.y, far.y, coin.y], [-1, 3, 1, 1]);
  assert.equal(world.has(coin.eid, Position), false);
});

test('between runs the objects are the truth, and run returns what its callback does', () => {
  const enemy = { x: 1, y: 2 };
  const { enemies, fields } = bound(Position, enemy);
  enemies.run(nothing);
  enemy.x = 5;
  fields().y = 99;
  assert.deepEqual(
    enemies.run(() => fields().toJSON()),
    { x: 5, y: 2 },
  );
  assert.deepEqual(unlabelled(enemy), { x: 5, y: 2 });
});

test('a property whose field has not changed is not rounded or wrapped, and one that has is exact', () => {
  const kinds = { f32, f64, i8, u8, i16, u16, i32, u32 };
  const each = (make) => Object.fromEntries(Object.keys(kinds).map((name) => [name, make(name)]));
  const All = defineComponent(
    'All',
    each((name) => kinds[name]()),
  );
  for (const value of [0.1, -1.5, 70_000.7, 2 ** 40, -0, Number.NaN, Infinity]) {
    const enemy = each(() => value);
    const { world, enemies, fields } = bound(All, enemy);
    const expected = world.read(world.spawn(All.with(unlabelled(enemy))), All);
    enemies.run(() => {
      assert.deepEqual(fields().toJSON(), expected);
      Object.assign(fields(), expected);
    });
    assert.deepEqual(
      unlabelled(enemy),
      each(() => value),
    );
    const changed = enemies.run(() =>
      Object.assign(
        fields(),
        each(() => -7.3),
      ).toJSON(),
    );
    assert.deepEqual(unlabelled(enemy), changed);
  }
});

test('a change to NaN, from NaN, or of the sign of zero comes back', () => {
  const objects = [{ x: 1 }, { x: Number.NaN }, { x: 0 }];
  const { enemies, fields } = bound(Position, ...objects);
  const wanted = [Number.NaN, 1, -0];
  enemies.run(() => {
    for (const [i, x] of wanted.entries()) fields(i).x = x;
  });
  assert.deepEqual(
    objects.map(({ x }) => x),
    wanted,
  );
});

test('each field of a component of any width goes to its own property, also past the last copier', () => {
  for (let width = 1; width <= 13; width++) {
    const names = Array.from({ length: width }, (_, k) => `p${width - k}`);
    const Wide = defineComponent(`Wide${width}`, Object.fromEntries(names.map((name) => [name, f32()])));
    for (const changed of names) {
      const world = smallWorld();
      const object = Object.fromEntries(names.map((name, k) => [name, k + 0.1]));
      const wanted = { ...object, [changed]: 2 * Math.fround(object[changed]) };
      const id = world.spawnObject(changed, object);
      bind(world, changed, Wide).run(() => {
        world.get(id, Wide)[changed] *= 2;
      });
      assert.deepEqual(unlabelled(object), wanted);
    }
  }
});

test("the callback's own write to a property stays, unless the field has changed too", () => {
  const enemy = { x: 1, y: 1 };
  const { enemies, fields } = bound(Position, enemy);
  enemies.run(() => {
    Object.assign(enemy, { x: 10, y: 10 });
    assert.equal(fields().x, 1);
    fields().y = 2;
  });
  assert.deepEqual(unlabelled(enemy), { x: 10, y: 2 });
});

test('a missing property gives the default in every run, and appears only when its field changes', () => {
  const Unit = defineComponent('Unit', { hp: f32(0.1), speed: 3, awake: true, name: 'imp', target: ref() });
  const enemy = { hp: 5, awake: false, name: 'orc', target: 1, speed: undefined };
  const { enemies, fields } = bound(Unit, enemy);
  enemies.run(nothing);
  for (const key of ['hp', 'awake', 'name', 'target']) delete enemy[key];
  const seen = enemies.run(() => fields().toJSON());
  assert.deepEqual(seen, { hp: Math.fround(0.1), speed: 3, awake: true, name: 'imp', target: null });
  assert.deepEqual(unlabelled(enemy), { speed: undefined });
  enemies.run(() => Object.assign(fields(), { hp: 2, awake: false }));
  assert.deepEqual(unlabelled(enemy), { speed: undefined, hp: 2, awake: false });
});

const Pose = defineComponent('Pose', {
  at: { x: f32(0), y: f32(0.1) },
  tint: [u8(1), u8(2)],
  arm: { hand: { open: true, holds: ref() }, angle: f32(0) },
});

test('a group is a nested object, array or instance, which keeps its identity and its other properties', () => {
  class Vector {
    x = 0.1;
    y = 0.2;
    z = 0.3;
  }
  const enemy = { at: new Vector(), tint: Uint8Array.of(7, 8), arm: { hand: { open: false }, angle: 1 } };
  const { at, tint, arm } = enemy;
  const { enemies, fields, ids } = bound(Pose, enemy);
  enemies.run(() => {
    assert.deepEqual([fields().at.y, fields().tint[1], fields().arm.hand.open], [Math.fround(0.2), 8, false]);
    fields().at.x = 4;
    fields().tint[1]++;
    fields().arm.hand = { open: true, holds: ids[0] };
  });
  assert.ok(enemy.at === at && enemy.tint === tint && enemy.arm === arm);
  assert.deepEqual([{ ...at }, [...tint]], [{ x: 4, y: 0.2, z: 0.3 }, [7, 9]]);
  assert.deepEqual(arm, { hand: { open: true, holds: ids[0] }, angle: 1 });
});

test('a missing nested object is made whole, and only when one of its fields changes', () => {
  const [changed, same] = [{}, {}];
  const { enemies, fields } = bound(Pose, changed, same);
  enemies.run(() => {
    fields().at.x = 4;
    fields().tint[1] = 9;
    fields().arm.hand.open = false;
  });
  const arm = { hand: { open: false, holds: null }, angle: 0 };
  assert.deepEqual([changed, same].map(unlabelled), [{ at: { x: 4, y: 0.1 }, tint: [1, 9], arm }, {}]);
});

test('a change goes to the nested object that the callback has put there, and through a getter that gives copies', () => {
  const [former, kept] = [0, 1].map(() => ({ x: 1, y: 1 }));
  const replaced = { at: former };
  const guarded = {
    get at() {
      return { ...kept };
    },
    set at(value) {
      Object.assign(kept, value);
    },
  };
  const { enemies, fields } = bound(Pose, replaced, guarded);
  enemies.run(() => {
    replaced.at = { x: 7, y: 7 };
    for (const i of [0, 1]) fields(i).at.x = 2;
  });
  assert.deepEqual(former, { x: 1, y: 1 });
  assert.deepEqual(replaced.at, { x: 2, y: 7 });
  assert.deepEqual(kept, { x: 2, y: 1 });
});

for (const options of [undefined, { onDead: 'clear' }]) {
  test(`a ref with the options ${JSON.stringify(options)} is an id, which becomes null if its target dies in a run`, () => {
    const Aim = defineComponent('Aim', { target: ref(options) });
    const objects = [{ target: null }, { target: 4 }, { target: 5 }];
    const { world, enemies, fields, ids } = bound(Aim, ...objects);
    const [dying, dead, alive] = world.spawnMany(3);
    world.destroy(dead);
    enemies.run(() => {
      assert.deepEqual([...world.referrers(dying, Aim)], [ids[1]]);
      assert.equal(fields(2).target, null);
      fields(0).target = alive;
      world.destroy(dying);
    });
    assert.deepEqual(
      objects.map(({ target }) => target),
      [alive, null, dead],
    );
    objects[0].target = null;
    enemies.run(() => assert.equal(world.referrers(alive, Aim).length, 0));
  });
}

test('data and attachments are held by reference, and a factory runs only for what is missing, and once', () => {
  let made = 0;
  const Kit = defineComponent('Kit', { state: 'idle', loot: [], mesh: () => ({ serial: ++made }) });
  const [loot, mesh] = [['key'], new (class Mesh {})()];
  const [full, bare] = [{ state: 'hunt', loot, mesh }, {}];
  const { enemies, fields } = bound(Kit, full, bare);
  for (const item of ['gem', 'map']) {
    enemies.run(() => {
      assert.equal(fields(0).mesh, mesh);
      fields(0).state += '!';
      for (const i of [0, 1]) fields(i).loot.push(item);
    });
  }
  assert.equal(full.loot, loot);
  assert.deepEqual(unlabelled(full), { state: 'hunt!!', loot: ['key', 'gem', 'map'], mesh });
  assert.deepEqual(unlabelled(bare), { loot: ['gem', 'map'], mesh: { serial: 1 } });
  assert.equal(made, 1);
});

test('a tag is only given', () => {
  const { world, enemies, ids } = bound(Frozen, {});
  assert.ok(enemies.run(() => world.has(ids[0], Frozen)));
});

test('a property of the wrong type throws with its object and field, and nothing has run or changed', (t) => {
  const ran = t.mock.fn();
  const Mixed = defineComponent('Mixed', { mesh: ran, x: f32(), on: false, to: ref(), tag: '', at: [f32(), f32()] });
  for (const [wrong, field] of [
    [{ x: '1' }, 'x'],
    [{ x: null }, 'x'],
    [{ x: 1n }, 'x'],
    [{ on: 1 }, 'on'],
    [{ to: {} }, 'to'],
    [{ tag: 3 }, 'tag'],
    [{ tag: new (class Mesh {})() }, 'tag'],
    [{ at: null }, 'at'],
    [{ at: 5 }, 'at'],
    [{ at: [0, true] }, 'at.1'],
  ]) {
    const good = { x: 2 };
    const { world, enemies } = bound(Mixed, good, wrong);
    world.add(good.eid, Mixed.with({ x: 1, mesh: 0 }));
    world.onAdd(Mixed, ran);
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => enemies.run(ran), new RegExp(`Mixed.${field},.*"enemy".* 2:`));
    assert.deepEqual(unlabelled(good), { x: 2 });
  }
  assert.equal(ran.mock.callCount(), 0);
});

test('a frozen object can be read, and a change to it throws once all the others have theirs', () => {
  const Guard = defineComponent('Guard', { x: f32(), y: f32(), awake: false, at: { z: f32() } });
  for (const change of [{ y: 2 }, { awake: true }, { at: { z: 2 } }]) {
    const [frozen, other] = [{ y: 1 }, { y: 1 }];
    const { enemies, fields } = bound(Guard, frozen, other);
    Object.freeze(frozen);
    assert.equal(
      enemies.run(() => fields().y),
      1,
    );
    const changeBoth = () => [0, 1].map((i) => Object.assign(fields(i), change));
    refuses('INVALID_ARGUMENT', () => enemies.run(changeBoth), new RegExp(`Guard.${Object.keys(change)},.* 1:`));
    assert.deepEqual(unlabelled(other), { y: 1, ...change });
  }
});

test('a getter runs once, and a setter only for a change', () => {
  const calls = [];
  class Sprite {
    get x() {
      calls.push('get');
      return 1;
    }
    set x(value) {
      calls.push(value);
    }
  }
  const { enemies, fields } = bound(Position, new Sprite());
  enemies.run(nothing);
  enemies.run(() => fields().x++);
  assert.deepEqual(calls, ['get', 'get', 2]);
});

test("a setter's error is passed on, and the object's other properties are still written", () => {
  const Four = defineComponent('Four', { a: 0, b: 0, c: 0, d: 0 });
  const error = new TypeError('too far');
  for (const key of ['a', 'b', 'c', 'd']) {
    const enemy = Object.defineProperty({}, key, {
      set() {
        throw error;
      },
    });
    const { enemies, fields } = bound(Four, enemy);
    const values = { a: 1, b: 2, c: 3, d: 4 };
    assert.throws(() => enemies.run(() => Object.assign(fields(), values)), error);
    delete values[key];
    assert.deepEqual(unlabelled(enemy), values);
  }
});

test('a disabled object is copied too, and a kernel skips it', () => {
  const objects = [{ x: 1 }, { x: 1 }];
  const { world, enemies, fields, ids } = bound(Position, ...objects);
  const move = kernel(world.query(Position), {}, (_, p) => {
    'use kernel';
    p.x++;
  });
  world.disable(ids[1]);
  enemies.run(() => {
    move();
    fields(1).y = fields(1).x;
  });
  assert.deepEqual(objects.map(unlabelled), [{ x: 2 }, { x: 1, y: 1 }]);
});

test('a binding keeps no object alive between runs', async () => {
  const Kit = defineComponent('Kit', { at: { x: f32() }, loot: [] });
  const { world, enemies, ids } = bound(Kit, { at: { x: 1 }, loot: [] });
  const held = [(object) => object, ({ at }) => at, ({ loot }) => loot].map(
    (pick) => new WeakRef(pick(world.object(1))),
  );
  enemies.run(nothing);
  world.destroy(ids[0]);
  await collect();
  assert.deepEqual(
    held.map((each) => each.deref()),
    [undefined, undefined, undefined],
  );
  enemies.run(nothing);
});

test('bind and run refuse wrong arguments, and a binding that has no objects registers nothing', () => {
  const { world, enemies } = bound(Position);
  const owned = (onDead) => defineComponent('Owned', { owner: ref({ onDead }) });
  refusesCalls([
    [() => bind({}, 'enemy', Position), /World/],
    [() => bind(world, Position), /type/],
    [() => bind(world, 'enemy', Position.with({})), /Position/],
    [() => bind(world, 'enemy', Position, Frozen), /each component/],
    [() => bind(world, 'enemy', owned('destroy')), /Owned.owner/],
    [() => bind(world, 'enemy', owned('remove')), /Owned.owner/],
    [() => enemies.run(), /function/],
    [() => enemies.run(nothing, { dt: 1 }), /callback/],
    [() => enemies.run(async () => {}), /async/],
    [() => enemies.run(() => Promise.resolve()), /promise/],
  ]);
  assert.equal(world.components.count, 0);
});
