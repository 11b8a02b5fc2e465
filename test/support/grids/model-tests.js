import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seedsOf } from '../dice.js';
import { perform } from '../kernels/perform.js';
import { checkTrials } from '../kernels/random-tests.js';
import { exactPairTrialsFor, inexactPairTrialsFor } from './pair-trials.js';
import { gridTrialsFor } from './trials.js';

export function testNearAgainstModel(api, runs) {
  test('random kernels and packs that search grids give what a model gives neighbour by neighbour', () => {
    checkTrials(api, gridTrialsFor(api), runs);
  });
}

export function testSumsOverNeighbours(api, runs) {
  test('random kernels that only add up their neighbours give what a model gives', () => {
    checkTrials(api, exactPairTrialsFor(api), runs);
  });

  test('sums over neighbours replay exactly after a rollback, whatever the grids held meanwhile', () => {
    const trialOf = inexactPairTrialsFor(api);
    for (const seed of seedsOf(runs)) {
      const trial = trialOf(seed);
      const { world, grids } = trial;
      const frame = () => {
        for (const grid of Object.values(grids)) grid.update();
        return [perform(api, trial), world.checksum()];
      };
      const snapshot = world.snapshot();
      const first = frame();
      world.destroyMany(world.entities().filter((id) => id % 3 === 0));
      frame();
      world.restore(snapshot);
      assert.deepEqual(frame(), first, `SEED=${seed} RUNS=1`);
    }
  });
}
