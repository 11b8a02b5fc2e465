import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, i32, ref, u8, World } from 'entity-wasm';
import { Break, entityId, grid, If, kernel, Loop, pack, parentId, vec2, While } from 'entity-wasm/kernel';
import { refuses } from '../support/helpers.js';

const Unit = defineComponent('Unit', { x: f32(), y: f32(), target: ref() });
const Stats = defineComponent('Stats', { hp: f32(100), byte: u8(), flags: i32(), on: false, foe: ref() });
const Owned = defineComponent('Owned', { owner: ref({ onDead: 'destroy' }) });

/** A victim, and this many units that aim at it. */
function siege(count) {
  const world = new World();
  const victim = world.spawn(Stats);
  const ids = Array.from({ length: count }, (_, x) => world.spawn(Unit.with({ x, target: victim }), Stats));
  return { world, victim, ids, units: world.query(Unit, Stats) };
}

test('every write of many to one target lands, by any of the assignments', () => {
  const { world, victim, units } = siege(5000);
  kernel(units, {}, (_, { x, target }) => {
    const theirs = target.edit(Stats);
    theirs.hp.subAssign(0.5);
    theirs.byte.addAssign(1);
    If(x.lessThan(32), () => theirs.flags.bitOrAssign(x.mul(0).add(1).shiftLeft(x)));
    If(x.equal(7), () => {
      theirs.on.assign(true);
      theirs.foe.assign(entityId);
    });
  })();
  assert.deepEqual(world.read(victim, Stats), { hp: -2400, byte: 5000 % 256, flags: -1, on: true, foe: 9 });
});

test("writes land after the entities' own, and one entity's in program order, also in a loop", () => {
  const { world, ids, units } = siege(9);
  kernel(units, {}, (_, { x }, own) => {
    const self = entityId.edit(Stats);
    own.hp.assign(x);
    Loop(2, () => {
      self.hp.mulAssign(2);
      self.hp.addAssign(1);
    });
    self.hp.minAssign(30);
    self.hp.maxAssign(5);
  })();
  assert.deepEqual(
    ids.map((id) => world.get(id, Stats).hp),
    [5, 7, 11, 15, 19, 23, 27, 30, 30],
  );
});

test('reads see the values from when the call began', () => {
  const { world, victim, ids, units } = siege(6);
  kernel(units, {}, (_, { y, target }) => {
    y.assign(target.edit(Stats).hp);
    target.edit(Stats).hp.subAssign(1);
  })();
  assert.deepEqual(
    ids.map((id) => world.get(id, Unit).y),
    Array(6).fill(100),
  );
  assert.equal(world.get(victim, Stats).hp, 94);
});

test('a write to a missing entity or component is dropped', () => {
  const { world, victim, ids, units } = siege(3);
  const Unused = defineComponent('Unused', { n: 0 });
  world.set(ids[0], Unit, { target: world.spawn() });
  world.set(ids[1], Unit, { target: null });
  world.destroy(victim);
  const before = world.checksum();
  kernel(units, {}, (_, { target }) => {
    target.edit(Stats).hp.assign(0);
    parentId.edit(Stats).hp.assign(0);
    entityId.edit(Unused).n.assign(1);
  })();
  assert.equal(world.checksum(), before);
});

test('a vector of fields can be edited, and neighbours through their ids', () => {
  const { world, ids, units } = siege(3);
  const crowd = grid(units, { cell: 1 }, (unit) => ({ at: vec2(unit) }));
  crowd.update();
  kernel(units, {}, (_, unit) => crowd.near(vec2(unit), 1, (id) => vec2(id.edit(Unit)).addAssign(vec2(10, unit.x))))();
  assert.deepEqual(
    ids.map((id) => [world.get(id, Unit).x, world.get(id, Unit).y]),
    [
      [10, 1],
      [21, 2],
      [12, 1],
    ],
  );
});

test('toNumber gives an id as a number, and 0 for one that is dead', () => {
  const { world, victim, ids, units } = siege(2);
  const numbers = () => {
    const out = new Float64Array(4);
    pack(units, {}, (_, { target }) => [entityId.toNumber().mul(10), target.toNumber()])(out);
    return [...out];
  };
  assert.deepEqual(numbers(), [10 * ids[0], victim, 10 * ids[1], victim]);
  world.destroy(victim);
  assert.deepEqual(numbers(), [10 * ids[0], 0, 10 * ids[1], 0]);
});

test('a body that reads what it has just written is refused, but not in another branch', () => {
  const { units } = siege(1);
  const reads = [({ target }) => target.get(Stats).hp, ({ target }) => target.edit(Stats).hp, (_, own) => own.hp];
  for (const read of reads) {
    const body = (_, unit, own) => {
      If(unit.x.equal(0), () => {
        for (const id of [unit.target, entityId]) id.edit(Stats).hp.subAssign(1);
      });
      unit.y.assign(read(unit, own));
    };
    refuses('INVALID_ARGUMENT', () => kernel(units, {}, body), /read.*Stats\.hp/);
  }
  const inBranches = kernel(units, {}, (_, { x, y, target }) => {
    If(x.equal(1), () => target.edit(Stats).hp.assign(0)).Else(() => y.assign(target.get(Stats).hp));
    return y.sum();
  });
  assert.equal(inBranches(), 100);
});

test('a loop is refused if a round would read what the one before has written', () => {
  const { world, victim, units } = siege(1);
  const crowd = grid(units, { cell: 1 }, (unit) => ({ at: vec2(unit) }));
  const loops = [
    (_, round) => Loop(3, round),
    ({ x }, round) => While(() => x.lessThan(0), round),
    (unit, round) => crowd.near(vec2(unit), 1, round),
  ];
  const heal = ({ hp }) => hp.assign(hp.add(1));
  for (const loop of loops) {
    const body = (_, unit) => loop(unit, () => heal(unit.target.edit(Stats)));
    refuses('INVALID_ARGUMENT', () => kernel(units, {}, body), /Stats\.hp.*round/);
  }
  kernel(units, {}, (_, { target }) => {
    Loop(3, () => {
      heal(target.edit(Stats));
      Break();
    });
  })();
  assert.equal(world.get(victim, Stats).hp, 101);
});

test('a write that cannot be made is refused when the body runs', () => {
  const { units } = siege(1);
  const crowd = grid(units, { cell: 1 }, (unit) => ({ at: vec2(unit) }));
  const hurt = (id) => id.edit(Stats).hp.subAssign(1);
  const refused = (make, body, pattern) => refuses('INVALID_ARGUMENT', () => make(units, {}, body), pattern);
  refused(kernel, (_, { target }) => target.get(Stats).hp.subAssign(1), /edit\(C\)/);
  refused(kernel, (_, { target }) => target.edit(Owned).owner.assign(entityId), /Owned\.owner.*onDead/);
  refused(kernel, (_, { target }) => target.edit(Stats).hp.assign(entityId), /\bid\b.*toNumber/);
  refused(kernel, (_, unit) => crowd.nearest(vec2(unit), 1, hurt).exists(), /nearest: .*Stats\.hp/);
  refused(pack, (_, { target }) => [hurt(target)], /pack: .*Stats\.hp/);
});
