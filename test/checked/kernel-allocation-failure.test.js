// With the reserve of scratch used up, each of a call's allocations goes to the heap, where it can be made to fail.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { api, runsOutOfMemory, storeOf, useUpReserve } from '../support/checked-build.js';

const { defineComponent, f32, grid, kernel, pack, parentId, ref, vec2, World } = api;
const Dot = defineComponent('Dot', { x: f32(), y: f32(), to: ref() });

function makeScene() {
  const world = new World({ initialMemory: 2 ** 18 });
  for (let x = 0; x < 100; x++) world.spawn(Dot.with({ x, to: 1 }));
  world.setParent(1, 70);
  const query = world.query(Dot);
  const crowd = grid(query, { cell: 2 }, (dot) => ({ at: vec2(dot) }));
  crowd.update();
  return { world, query, crowd, core: storeOf('test', world).core };
}

const CALLS = {
  'a kernel with a copy, a list and a total': ({ query }) =>
    kernel(query, {}, (_, { x, to }) => {
      x.addAssign(to.get(Dot).x.add(1));
      return { low: x.lessThan(9), sum: x.sum() };
    })({}, [50, 2, 3]),
  'a kernel that puts parents first': ({ query }) =>
    kernel(query, {}, (_, { x }) => x.addAssign(parentId.get(Dot).x))(),
  'a kernel that searches': ({ query, crowd }) =>
    kernel(query, {}, (_, dot) => crowd.near(vec2(dot), 2, (_id, { x }) => dot.y.addAssign(x)))(),
  'a kernel that searches from another place': ({ query, crowd }) =>
    kernel(query, {}, (_, dot) => crowd.near(vec2(dot.x, 1), 2, (_id, { x }) => dot.y.addAssign(x)))(),
  'a kernel that searches with tests': ({ query, crowd }) =>
    kernel(query, {}, (_, dot) => {
      const where = (_id, { x }) => x.greaterThan(dot.x.add(20));
      dot.to.assign(crowd.nearest(vec2(dot), undefined, where));
      dot.y.assign(crowd.raycast(vec2(dot), vec2(200, 0), { where }).distance);
    })(),
  'a pack': ({ query }) => {
    const out = new Float32Array(100);
    return [pack(query, {}, (_, { x }) => [x])(out), out];
  },
  'a sorted pack': ({ query }) => {
    const out = new Float32Array(100);
    return [pack(query, {}, (_, { x }) => ({ values: [x], where: x.greaterThan(9), sortBy: x.mod(7) }))(out), out];
  },
  'a kernel that reads arrays in a loop': ({ query }) =>
    kernel(query, { typed: Uint8Array.of(1, 2, 3), plain: [4, 5, 6] }, ({ typed, plain }, { x, y }) => {
      api.Loop(x.mod(4), ({ i }) => y.addAssign(typed.element(i).mul(plain.element(i))));
    })(),
  'a trace': ({ query }) => kernel(query, {}, (_, { x, to }) => x.addAssign(to.get(Dot).x.add(1))).trace(5),
  'an update': ({ crowd }) => crowd.update(),
  pairs: ({ crowd }) => crowd.pairs(3),
};

/** These allocate little, since they can list entities in parts that fit the reserve. */
const RANKINGS = {
  nearestMany: ({ crowd }) => crowd.nearestMany({ x: 0, y: 0 }, 90),
  'nearest with a test': ({ crowd }) => crowd.nearest({ x: 0, y: 0 }, undefined, (id) => id === 90),
  'raycast with a test': ({ crowd }) => crowd.raycast({ x: 0, y: 0 }, { x: 200, y: 0 }, { where: (id) => id === 90 }),
};

for (const [name, call] of Object.entries({ ...CALLS, ...RANKINGS })) {
  test(`${name} changes nothing and keeps no scratch, whichever allocation fails`, () => {
    const wanted = makeScene();
    const wantedResult = call(wanted);
    const scene = makeScene();
    const { world, core } = scene;
    const before = world.checksum();
    const reserve = useUpReserve(core);
    const mark = core.scratchMark();
    let refusals = 0;
    for (let refused = true; refused; ) {
      refused = runsOutOfMemory(world, refusals + 1, () => assert.deepEqual(call(scene), wantedResult));
      if (refused) refusals++;
      assert.equal(world.checksum(), refused ? before : wanted.world.checksum());
      assert.equal(core.scratchMark(), mark);
    }
    core.freeScratch(reserve);
    assert.ok(refusals >= (name in RANKINGS ? 1 : 4), `only ${refusals} allocations failed`);
  });
}
