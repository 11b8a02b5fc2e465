import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PINNED_FLOCK_CHECKSUM, simulateFlock } from '../support/grids/flock.js';
import { PINNED_SIEGE_CHECKSUM, simulateSiege } from '../support/siege.js';
import { PINNED_CHECKSUM, simulate } from '../support/simulation.js';
import { describeWithThreads } from './support/sharing.js';

const GAMES = {
  grids: [simulateFlock, PINNED_FLOCK_CHECKSUM],
  commands: [simulateSiege, PINNED_SIEGE_CHECKSUM],
  rollback: [simulate, PINNED_CHECKSUM],
};

for (const count of [2, 3, 8]) {
  describeWithThreads(count, () => {
    for (const [name, [play, pinned]] of Object.entries(GAMES)) {
      test(`the scripted game with ${name} ends at the pinned checksum`, () => assert.equal(play(), pinned));
    }
  });
}
