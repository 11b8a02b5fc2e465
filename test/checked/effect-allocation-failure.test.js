// A kernel that runs out of memory for its writes or commands may have been done in part, but leaves a valid world.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { api, runsOutOfMemory, storeOf, useUpReserve } from '../support/checked-build.js';

const { Add, Destroy, defineComponent, entityId, f32, If, kernel, Loop, Remove, ref, Spawn, table, World } = api;
const Unit = defineComponent('Unit', { rank: f32(), hits: 0, foe: ref() });
const Shot = defineComponent('Shot', { rank: f32(-1), owner: ref({ onDead: 'destroy' }) });
const Trail = defineComponent('Trail', { rank: f32(-1), points: [] });
const COUNT = 70;
const ROUNDS = 40;

function makeScene(hasHooks) {
  const world = new World({ initialMemory: 2 ** 18 });
  for (let rank = 1; rank <= COUNT; rank++) world.spawn(Unit.with({ rank, foe: 1 + (rank % 7) }));
  const shots = new Set();
  if (hasHooks) {
    world.onAdd(Shot, (id) => shots.add(id));
    world.onRemove(Shot, (id) => shots.delete(id));
  }
  return { world, query: world.query(Unit), shots, core: storeOf('test', world).core };
}

/** Each makes a kernel, and gives the function that calls it. */
const KERNELS = {
  'writes to other entities': ({ query }) =>
    kernel(query, {}, (_, { foe }) => Loop(ROUNDS, () => foe.edit(Unit).hits.addAssign(1))),
  'writes to an array and a table': ({ world, query }) => {
    const [fog, map] = [new Uint8Array(50), table(world, new Float64Array(50))];
    const stamp = kernel(query, { fog, map }, (u, { rank }) => {
      Loop(ROUNDS, ({ i }) => {
        u.fog.element(i).maxAssign(rank);
        u.map.element(i).maxAssign(rank);
      });
    });
    return () => [stamp({ fog, map }), fog, map.read()];
  },
  commands: ({ query }) =>
    kernel(query, {}, (_, { rank, foe }) => {
      foe.edit(Unit).hits.addAssign(1);
      Spawn([Shot, { rank, owner: entityId }], [Trail, { rank }]);
      Add(foe, [Trail, { rank }]);
      If(rank.mod(5).equal(0), () => Remove(foe, Trail));
      If(rank.mod(3).equal(0), () => Destroy(entityId));
      return rank.lessThan(9);
    }),
};

/** No command was half done, and no write was made up or made twice. */
function checkConsistent({ world, query, shots }, hasHooks) {
  for (const id of query) {
    const { hits } = world.read(id, Unit);
    assert.ok(Number.isInteger(hits) && hits >= 0 && hits <= (id <= 7 ? (COUNT / 7) * ROUNDS : 0), `${hits} hits`);
  }
  const spawned = [...world.entities()].filter((id) => id > COUNT);
  for (const id of spawned) {
    const { rank, owner } = world.read(id, Shot);
    assert.deepEqual([owner, world.read(id, Trail)], [rank, { rank, points: [] }]);
    assert.deepEqual([...world.referrers(owner, Shot)], [id]);
  }
  if (hasHooks) assert.deepEqual([...shots], spawned);
}

for (const [name, make] of Object.entries(KERNELS)) {
  for (const hasHooks of name === 'commands' ? [false, true] : [false]) {
    test(`a kernel with ${name}${hasHooks ? ' and hooks' : ''} leaves a valid world, whichever allocation fails`, () => {
      const wanted = makeScene(hasHooks);
      const wantedResult = make(wanted)();
      let refusals = 0;
      for (let refused = true; refused; refusals++) {
        const scene = makeScene(hasHooks);
        const { world, core } = scene;
        const [call, snapshot] = [make(scene), world.snapshot()];
        const reserve = useUpReserve(core);
        const mark = core.scratchMark();
        refused = runsOutOfMemory(world, refusals + 1, call);
        assert.equal(core.scratchMark(), mark);
        core.freeScratch(reserve);
        checkConsistent(scene, hasHooks);
        if (!refused) assert.equal(world.checksum(), wanted.world.checksum());

        // This build validates the world at each change. Nothing that was left undone may reach the next call.
        world.destroy(world.spawn());
        world.restore(snapshot);
        assert.deepEqual([call(), world.checksum()], [wantedResult, wanted.world.checksum()]);
      }
      assert.ok(refusals > 4, `only ${refusals} allocations failed`);
    });
  }
}
