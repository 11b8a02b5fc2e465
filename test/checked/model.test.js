import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { api, storeOf } from '../support/checked-build.js';
import { componentsOf, DEFAULTS, drive } from '../support/driver.js';
import { Model } from '../support/model.js';
import { testAgainstModel } from '../support/model-tests.js';
import { programs, Run } from '../support/programs.js';

testAgainstModel(api, 600, 32);

/** Takes every byte that is left, in buffers of ever smaller sizes. */
function exhaust({ core }) {
  for (let bytes = core.maxBytes; bytes >= 1; bytes >>= 1) while (core.allocExternal(bytes) !== 0);
}

test('writing refs, cascades and questions do what the model does in a world that has no memory left', () => {
  const components = componentsOf(api);
  // Nothing here makes an entity or adds a component, so none of it may be refused.
  const harmless = /^(set|assign|remove|destroy|referrers|select|each|forOf|hook|throw|copy|hasAll|\w+sOf)/;
  const keep = (program) =>
    program
      .filter(({ name }) => harmless.test(name) && !/Parent|Resource/.test(name))
      .map((op) => ({ ...op, inner: keep(op.inner) }));
  const agrees = (before, after) => {
    const world = new api.World({ initialMemory: 2 ** 18, maxMemory: 2 ** 21 });
    const [real, model] = [drive(api, world, components), new Model(DEFAULTS)];
    const setup = new Run(real);
    setup.finish(before);
    new Run(model, setup.loops).finish(before);
    exhaust(storeOf('test', world));
    const run = new Run(real);
    const seen = run.finish(keep(after));
    assert.deepEqual(seen, new Run(model, run.loops).finish(keep(after)));
  };
  fc.assert(fc.property(programs, programs, agrees), { seed: 20_240_229, numRuns: 200 });
});
