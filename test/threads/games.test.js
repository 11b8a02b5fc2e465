// The benchmark's games.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exportState, importState } from 'entity-wasm/net';
import { components, TEAMS } from '../../examples/siege/components.js';
import { BLUE, RED } from '../../examples/siege/rules.js';
import { createSiege } from '../../examples/siege/simulation.js';
import { outcomeOfGame, outcomesOfGames } from './support/games.js';
import { onFallback } from './support/process.js';
import { byCaller, byHelpers, describeWithThreads, shareEverything, withThreads } from './support/sharing.js';

const alone = outcomesOfGames();

for (const count of [2, 3, 8]) {
  describeWithThreads(count, () => {
    for (const [game, outcome] of Object.entries(alone)) {
      test(`${game} has the bits of one thread`, () => assert.equal(outcomeOfGame(game), outcome));
    }
  });
}

test('the games have the same bits on the fallback', () => {
  const outcomes = onFallback(`
    import { outcomesOfGames } from './test/threads/support/games.js';
    console.log(JSON.stringify(outcomesOfGames()));`);
  assert.deepEqual(outcomes, alone);
});

test('a peer with threads stays in lockstep with one without, when it joins late and rolls back', async () => {
  const SIZE = 64;
  const plain = createSiege(SIZE);
  shareEverything();
  await withThreads(3, () => {
    const threaded = createSiege(SIZE);
    plain.order(plain.world.query(TEAMS[BLUE]), { x: 5.5, y: 5.5 });
    for (let frame = 0; frame < 10; frame++) plain.step();
    importState(threaded.world, exportState(plain.world), { components });
    for (let frame = 0; frame < 60; frame++) {
      if (frame % 10 === 5) {
        const snapshot = threaded.world.snapshot();
        threaded.order(threaded.world.query(TEAMS[RED]), { x: 9.5, y: 9.5 });
        threaded.step();
        threaded.world.restore(snapshot);
      }
      byCaller(() => plain.step());
      if (frame % 4 === 0) byHelpers(() => threaded.step());
      else threaded.step();
      assert.equal(threaded.world.checksum(), plain.world.checksum(), `frame ${frame}`);
    }
  });
});
