import { test } from 'node:test';
import { checkTrials } from '../kernels/random-tests.js';
import { gridTrialsFor } from './trials.js';

export function testNearAgainstModel(api, runs) {
  test('random kernels and packs that search grids give what a model gives neighbour by neighbour', () => {
    checkTrials(api, gridTrialsFor(api), runs);
  });
}
