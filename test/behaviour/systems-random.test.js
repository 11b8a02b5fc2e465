// SEED and RUNS choose other bodies.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seedsOf } from '../support/dice.js';
import { differenceIn, programOf } from '../support/systems/random-bodies.js';

test('a random body gives the bits that the same function gives as JavaScript', () => {
  for (const seed of seedsOf(400)) {
    const program = programOf(seed);
    const report = (what) => `SEED=${seed} RUNS=1: ${what}\n// helpers.js${program.helpers}\n// main.js${program.main}`;
    let found;
    try {
      found = differenceIn(program, seed);
    } catch (cause) {
      throw new Error(report(cause.message), { cause });
    }
    assert.ok(!found, report(found));
  }
});
