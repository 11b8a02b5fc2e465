// The `name` option of `kernel` and `pack`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, redefine } from 'entity-wasm';
import { If, kernel, pack } from 'entity-wasm/kernel';
import { Position, refuses, refusesEach, smallWorld } from '../support/helpers.js';

const world = smallWorld();
const query = world.query(Position);
const step = (_, p) => p.x.addAssign(1);
const list = (_, p) => [p.x];
const id = world.spawn(Position);

test('an error of making a kernel or a pack has its name', () => {
  for (const make of [kernel, pack]) {
    const label = `${make.name} "fight": `;
    refusesEach(
      (given) => make(...given, { name: 'fight' }),
      [
        [[null, {}, step], RegExp(`${label}.*query`)],
        [[query, { dt: 'soon' }, step], RegExp(`${label}.*\\bdt\\b`)],
        [[query, {}, 7], RegExp(`${label}.*function`)],
        [[query, {}, (_, p) => p.z], RegExp(`${label}Position.*"z"`)],
        [[query, {}, (_, p) => p.x + 1], RegExp(`${label}.*operators`)],
        [[query, {}, (_, p) => If(p.x, () => {})], RegExp(`${label}If.*condition`)],
        [[query, {}, () => world.spawn()], RegExp(`${label}.*world\\.spawn`)],
        [[query, {}, () => {}], RegExp(label)],
      ],
    );
  }
});

test('so does an error of calling one', () => {
  const Old = defineComponent('Reloaded', { x: f32() });
  world.spawn(Old);
  const run = kernel(world.query(Old), {}, step, { name: 'move' });
  const draw = pack(world.query(Old), {}, list, { name: 'draw' });
  refuses('INVALID_ARGUMENT', () => run({ dt: 1 }), /^kernel "move": .*"dt"/);
  refuses('INVALID_ARGUMENT', () => run({}, 1, 2), /^kernel "move": /);
  refuses('INVALID_ARGUMENT', () => draw(new Float32Array(0)), /^pack "draw": /);
  refuses('INVALID_ARGUMENT', () => draw(new Float32Array(1), {}, 1, 2), /^pack "draw": /);
  redefine(world, [defineComponent('Reloaded', { y: f32() })]);
  refuses('COMPONENT_NAME_CONFLICT', run, /^kernel "move": .*Reloaded/);
  refuses('COMPONENT_NAME_CONFLICT', () => draw(new Float32Array(1)), /^pack "draw": .*Reloaded/);
});

test('the stack has the name, and still shows the line of the body', () => {
  const faultyBody = (_, p) => p.z;
  assert.throws(
    () => kernel(query, {}, faultyBody, { name: '$& fight' }),
    ({ stack }) => stack.includes('kernel "$& fight": Position') && stack.includes('faultyBody'),
  );
});

test("an error of the user's own is passed on as it is", () => {
  const mine = new Error('mine');
  const body = () => {
    throw mine;
  };
  assert.throws(
    () => kernel(query, {}, body, { name: 'fight' }),
    (error) => error === mine && error.message === 'mine',
  );
});

test('any text is a name, and the wasm has it as UTF-8', { skip: !globalThis.WebAssembly }, (t) => {
  const compile = t.mock.method(WebAssembly, 'Module');
  for (const name of ['a', 'déplacer 移動 🚀', '\0"\n', 'half \ud83d', 'x'.repeat(1e6), '']) {
    compile.mock.resetCalls();
    const before = world.get(id, Position).x;
    kernel(query, {}, step, { name })();
    const out = new Float32Array(1);
    pack(query, {}, list, { name })(out);
    assert.equal(out[0], before + 1);
    assert.ok(compile.mock.callCount() >= 2);
    for (const { result } of name ? compile.mock.calls : []) {
      const [section] = WebAssembly.Module.customSections(result, 'name');
      assert.ok(Buffer.from(section).includes(Buffer.from(name.slice(0, 256))));
    }
  }
});

test('options are checked', () => {
  for (const [make, body] of [
    [kernel, step],
    [pack, list],
  ]) {
    refusesEach(
      (rest) => make(query, {}, body, ...rest),
      [
        [['fight'], /options object.*name/],
        [[null], /options object/],
        [[{ name: 7 }], /name.*7/],
        [[{ label: 'fight' }], /"label"/],
        [[{}, { name: 'fight' }], /4 arguments/],
      ],
    );
    for (const options of [undefined, {}, { name: undefined }]) assert.ok(make(query, {}, body, options));
  }
});
