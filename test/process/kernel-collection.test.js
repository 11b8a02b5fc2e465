import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runModule } from '../support/run.js';

test('a thousand dropped kernels are collected, with their wasm, while their world lives on', () => {
  const source = `
    import { World } from 'entity-wasm';
    import { kernel, pack } from 'entity-wasm/kernel';
    import { collect, Position, Target } from './test/support/helpers.js';
    const world = new World({ initialMemory: 2 ** 18 });
    world.spawnMany(100, Position, Target.with({ id: 1 }));
    const query = world.query(Position, Target);

    let weak = [];
    const tracked = (object) => weak.push(new WeakRef(object)) && object;
    for (const name of ['Module', 'Instance']) {
      WebAssembly[name] = new Proxy(WebAssembly[name], { construct: (Class, args) => tracked(new Class(...args)) });
    }
    function use(i) {
      if (i % 2) tracked(pack(query, {}, (_, { x }) => [x.add(i).sin()]))(new Float32Array(100));
      else tracked(kernel(query, {}, (_, { x }, { id }) => x.assign(id.get(Position).x.add(i).sin())))();
    }
    async function round(from, to) {
      weak = [];
      for (let i = from; i < to; i++) use(i);
      await collect();
      await collect();
      const counts = { made: weak.length, kept: weak.filter((reference) => reference.deref()).length };
      weak = [];
      return { ...counts, heap: await collect(), wasm: world.stats().reservedBytes };
    }
    console.log(JSON.stringify([await round(0, 200), await round(200, 1200)]));`;
  const [warm, later] = JSON.parse(runModule(source));
  assert.ok(later.made >= 2000 && later.kept < 10, `${later.kept} of ${later.made}`);
  assert.ok(later.heap < warm.heap + 1e6, `${warm.heap}, then ${later.heap}`);
  assert.equal(later.wasm, warm.wasm);
});
