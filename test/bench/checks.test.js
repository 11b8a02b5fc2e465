// The benchmark's result checks pass for real work and fail for less. Nothing here depends on a time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Entity, World } from 'entity-wasm';
import { grid, vec2 } from 'entity-wasm/kernel';
import { mirror, replicate } from 'entity-wasm/net';
import { watch } from 'entity-wasm/watch';
import { checked } from '../../bench/check.js';
import { measure, measureOnce } from '../../bench/measure.js';
import { digestOfPositions } from '../../bench/net/workloads.js';
import { SUITES } from '../../bench/rows.js';

const BRIEFLY = { warmUpMs: 0, sampleMs: 0, samples: 1 };
const WRONG = /wrong result/;
const BASELINES = ['entity-wasm', 'memory-copy', 'map', 'javascript'];

let loads = 0;

/** An entry expects a world of its own, so its module is loaded anew. */
async function open(suite, workload, entry, library = 'entity-wasm') {
  Entity.clear();
  const { workloads } = await import(`../../bench/${suite}/workloads.js`);
  const { default: entries } = await import(`../../bench/${suite}/${library}.js?${loads++}`);
  return [workloads[workload], entries[entry]];
}

/**
 * Ours, the baselines that stand beside them, and the peers that find pairs or send messages. The large rows run the
 * same entries as the small, and games.test.js has the games.
 */
function ownEntries(rows) {
  const sides = rows
    .filter(({ large, game, once }) => !large && !game && !once)
    .flatMap(({ workload, entry, rivals }) =>
      [{ library: 'entity-wasm', entry }, ...rivals]
        .filter(({ library }) => entry === 'pairs' || workload === 'send_10k' || BASELINES.includes(library))
        .map((side) => `${side.workload ?? workload} ${side.entry} ${side.library}`),
    );
  return [...new Set(sides)].map((key) => key.split(' '));
}

for (const [suite, rows] of Object.entries(SUITES)) {
  for (const names of ownEntries(rows)) {
    test(`${suite} ${names.join(' ')} passes after real steps, and fails after a skipped one`, async () => {
      const [workload, start] = await open(suite, ...names);
      const contender = start(workload);
      let skipping = false;
      const { run, runChecked } = checked(workload, { ...contender, step: () => skipping || contender.step() });
      runChecked();
      runChecked();
      run(workload.warmUpSteps ?? 0);
      runChecked();
      skipping = true;
      assert.throws(runChecked, WRONG);
    });
  }
}

for (const { workload, entry } of SUITES.startup) {
  test(`startup ${workload} ${entry} passes after its step, and fails without it`, async () => {
    const [work, start] = await open('startup', workload, entry);
    await measureOnce(work, start);
    await assert.rejects(
      measureOnce(work, () => ({ ...start(work), step() {} })),
      WRONG,
    );
  });
}

test('the rows of the fallback use no WebAssembly', async (t) => {
  const [work, start] = await open('fallback', 'move_small', 'move');
  const instances = t.mock.method(WebAssembly, 'Instance');
  measure(work, start, BRIEFLY);
  assert.equal(instances.mock.callCount(), 0);
});

for (const [suite, workload, entry, methods] of [
  ['race', 'toggle', 'toggle', ['add', 'remove']],
  ['race', 'respawn', 'respawn', ['destroy']],
  ['race', 'respawn', 'respawn_in_bulk', ['destroyMany']],
  ['race', 'respawn_with_values', 'respawn_with_values', ['destroy']],
  ['race', 'entity_cycle', 'entity_cycle', ['destroyMany']],
  ['race', 'frame', 'frame', ['destroyMany']],
  ['race', 'set', 'set', ['set']],
  ['state', 'calls_100k', 'churn_in_order', ['add', 'destroy']],
  ['state', 'rollback_100k', 'rollback', ['snapshot', 'restore']],
  ['changes', 'turnover', 'turnover', ['destroyMany']],
  ['changes', 'links_1k', 'referrers', ['referrers']],
  ['changes', 'owner_1k', 'cascade', ['destroy', 'spawn']],
  ['values', 'respawn_small', 'respawn', ['destroy']],
  ['values', 'replace_resource_small', 'replace_resource', ['removeResource']],
  ['hooks', 'toggle_small', 'toggle', ['add', 'remove']],
  ['hierarchy', 'disable_tree_small', 'disable_tree', ['disable', 'enable']],
  ['worlds', 'checksum_small', 'checksum', ['checksum']],
  ['worlds', 'rollback_rich_small', 'rollback_rich', ['snapshot', 'restore']],
]) {
  for (const method of methods) {
    test(`${suite} ${workload} ${entry} fails if world.${method} does nothing`, async (t) => {
      const [work, start] = await open(suite, workload, entry);
      const contender = start(work);
      t.mock.method(World.prototype, method, () => 0);
      assert.throws(() => measure(work, () => contender, BRIEFLY), WRONG);
    });
  }
}

for (const [workload, method] of [
  ['move_half', 'add'],
  ['transforms', 'setParent'],
]) {
  test(`kernels ${workload} fails if world.${method} does nothing while it is set up`, async (t) => {
    const [work, start] = await open('kernels', workload, workload);
    t.mock.method(World.prototype, method, () => 0);
    assert.throws(() => measure(work, start, BRIEFLY), WRONG);
  });
}

for (const [workload, entry, list] of [
  ['change_some', 'change_by_get', 'changed'],
  ['change_all', 'change_by_kernel', 'changed'],
  ['idle', 'idle', 'changed'],
  ['turnover', 'turnover', 'added'],
  ['turnover', 'turnover', 'removed'],
]) {
  test(`changes ${workload} fails if poll leaves one id out of ${list}`, async (t) => {
    const [work, start] = await open('changes', workload, entry);
    const watchers = Object.getPrototypeOf(watch(new World().query()));
    const { poll } = watchers;
    t.mock.method(watchers, 'poll', function () {
      const changes = poll.call(this);
      return { ...changes, [list]: changes[list].subarray(1) };
    });
    assert.throws(() => measure(work, start, BRIEFLY), WRONG);
  });
}

const grids = Object.getPrototypeOf(grid(new World().query(), { cell: 1 }, () => ({ at: vec2(0) })));

/** Each fault gets the real method, bound to its grid, and the call's arguments. */
for (const [workload, entry, method, fault, faulty] of [
  ['update_points', 'update', 'update', 'does nothing', () => {}],
  ['within', 'within', 'within', 'leaves one id out', (real, ...args) => real(...args).subarray(1)],
  ['one_fallen', 'column', 'inBox', 'leaves one id out', (real, ...args) => real(...args).subarray(1)],
  ['nearest_passing', 'nearest_passing', 'nearest', 'ignores its test', (real, point, reach) => real(point, reach)],
  ['nearest_many', 'nearest_many', 'nearestMany', 'finds one too few', (real, point, most) => real(point, most - 1)],
  ['rays', 'raycast', 'raycast', 'starts from the wrong end', (real, from, to) => real(to, from)],
]) {
  test(`grids ${workload} fails if ${method} ${fault}`, async (t) => {
    const [work, start] = await open('grids', workload, entry);
    const contender = start(work);
    const real = grids[method];
    t.mock.method(grids, method, function (...args) {
      return faulty(real.bind(this), ...args);
    });
    assert.throws(() => measure(work, () => contender, BRIEFLY), WRONG);
  });
}

const senders = Object.getPrototypeOf(replicate(new World().query(), { components: [] }));
const receivers = Object.getPrototypeOf(mirror(new World(), { components: [] }));

for (const entry of ['encode', 'apply']) {
  test(`net send_10k ${entry} fails if apply does nothing`, async (t) => {
    const [work, start] = await open('net', 'send_10k', entry);
    const contender = start(work);
    t.mock.method(receivers, 'apply', () => {});
    assert.throws(() => measure(work, () => contender, BRIEFLY), WRONG);
  });
}

test('net consecutive_10k fails if encode leaves one id out of a view', async (t) => {
  const [work, start] = await open('net', 'consecutive_10k', 'encode_views');
  const { encode } = senders;
  t.mock.method(senders, 'encode', function (ids) {
    return encode.call(this, ids.subarray(1));
  });
  assert.throws(() => measure(work, start, BRIEFLY), WRONG);
});

test('the net digest tells which entity has which position', () => {
  const digest = (...xs) => digestOfPositions(xs.map((x, place) => [place, x, 0]));
  assert.notEqual(digest(1.5, 2.5, 3.5), digest(1.5, 3.5, 2.5));
});

test('the bytes that are reported are those of a message that was applied', async (t) => {
  const apply = t.mock.method(receivers, 'apply');
  const { bytes } = measure(...(await open('net', 'send_10k', 'encode')), BRIEFLY);
  // The full message comes first.
  assert.equal(bytes, apply.mock.calls[2].arguments[0].length);
});
