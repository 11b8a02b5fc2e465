// The model tests of kernels and grids, with helpers. test/checked/threads.test.js runs them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as core from 'entity-wasm';
import * as kernels from 'entity-wasm/kernel';
import { seedsOf } from '../support/dice.js';
import { testGridsAgainstBruteForce } from '../support/grids/brute-force-tests.js';
import { testNearAgainstModel, testSumsOverNeighbours } from '../support/grids/model-tests.js';
import { inexactPairTrialsFor } from '../support/grids/pair-trials.js';
import { gridTrialsFor } from '../support/grids/trials.js';
import { testKernelsAgainstScalars } from '../support/kernels/arithmetic-tests.js';
import { perform } from '../support/kernels/perform.js';
import { testKernelsAgainstModel } from '../support/kernels/random-tests.js';
import { testReusedKernels } from '../support/kernels/reuse-tests.js';
import { trialsFor } from '../support/kernels/trials.js';
import { digestOf } from './support/scenes.js';
import { describeWithThreads } from './support/sharing.js';

const api = { ...core, ...kernels };

/** The model allows a sum or a write any order, so these compare with one thread. */
const TRIALS = {
  'random kernels and packs': [trialsFor, 25],
  'random kernels that search grids': [gridTrialsFor, 10],
  'random kernels that only add up their neighbours': [inexactPairTrialsFor, 6],
};

function digestsOf(trialsOf, runs) {
  const trialOf = trialsOf(api);
  return seedsOf(runs).map((seed) => {
    const trial = trialOf(seed);
    return `SEED=${seed}: ${digestOf([perform(api, trial), trial.world.checksum()])}`;
  });
}

const alone = Object.values(TRIALS).map((each) => digestsOf(...each));

for (const count of [2, 3, 8]) {
  describeWithThreads(count, () => {
    testKernelsAgainstModel(api, 25);
    testNearAgainstModel(api, 10);
    testSumsOverNeighbours(api, 5);
    testKernelsAgainstScalars(api, 10);
    testReusedKernels(api, 4);
    // These take longer than all the rest.
    if (count === 3) testGridsAgainstBruteForce(api, 3, 1);
    for (const [i, [name, each]] of Object.entries(TRIALS).entries()) {
      test(`${name} give the bits of one thread`, () => assert.deepEqual(digestsOf(...each), alone[i]));
    }
  });
}
