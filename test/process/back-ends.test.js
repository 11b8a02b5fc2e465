import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runModule } from '../support/run.js';

/** What a script prints on WebAssembly, and on the fallback. */
function onBoth(body) {
  const source = `
    import { World } from 'entity-wasm';
    import { play } from './test/support/crowd.js';
    import { fill, Health, Position } from './test/support/helpers.js';
    ${body}`;
  return [runModule(source), runModule(source, ['--import', './test/support/without-wasm.js'])];
}

test('loop order and the checksum do not depend on the back end', () => {
  const [wasm, fallback] = onBoth(`
    const world = new World({ initialMemory: 2 ** 18 });
    console.log(play(world).join(), world.checksum());`);
  assert.ok(wasm.length > 50_000);
  assert.ok(wasm === fallback);
});

test('both back ends hold the same number of entities, whatever maxMemory is', (t) => {
  const [wasm, fallback] = onBoth(`
    for (const kib of [256, 320, 1000, 1216, 2048, 3136, 5000]) {
      for (const [initialMemory, parts] of [[0, [Position]], [undefined, [Position]], [0, [Position, Health]]]) {
        const world = new World({ initialMemory, maxMemory: 1024 * kib });
        fill(world, ...parts);
        process.stdout.write(world.count + ' ');
      }
    }`);
  t.diagnostic(wasm);
  assert.match(wasm, /^([1-9]\d+ ?){21}$/);
  assert.equal(fallback, wasm);
});
