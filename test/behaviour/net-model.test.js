import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as core from 'entity-wasm';
import * as net from 'entity-wasm/net';
import { playMatch } from '../support/net/match.js';
import { testNet } from '../support/net/model-tests.js';

testNet({ ...core, ...net }, 16);

test('two peers with late inputs, and others who join, stay in step for 2,000 frames', () => {
  const { rollbacks, count } = playMatch(2000);
  assert.ok(rollbacks > 200 && count > 300, `${rollbacks} rollbacks, ${count} entities`);
});
