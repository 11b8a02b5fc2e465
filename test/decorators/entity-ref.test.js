// One set of promises, for each way that a user's compiler can treat decorators and class fields.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Component, EntityRef, Scene } from 'entity-wasm/scene';
import { buildSync } from 'esbuild';
import ts from 'typescript';
import { ROOT } from '../../scripts/lib/programs.js';
import { collect, refuses } from '../support/helpers.js';
import { ACCESSOR_VERSIONS, BABEL_VERSIONS, withAccessors, withBabel } from './babel.js';

const SOURCE = join(import.meta.dirname, 'components.ts');

function withTsc(options) {
  const program = ts.createProgram([SOURCE], {
    ...options,
    strict: true,
    types: [],
    lib: ['lib.es2022.d.ts'],
    skipLibCheck: true,
    rootDir: ROOT,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
  });
  assert.deepEqual(
    ts.getPreEmitDiagnostics(program, program.getSourceFile(SOURCE)).map(({ messageText }) => messageText),
    [],
  );
  let code;
  program.emit(undefined, (_, text) => (code = text));
  return code;
}

const withEsbuild = (minify) => (compilerOptions) =>
  buildSync({
    entryPoints: [SOURCE],
    tsconfigRaw: { compilerOptions },
    target: 'es2022',
    format: 'esm',
    minify,
    write: false,
  }).outputFiles[0].text;

function testReferences(compile, file) {
  let Follower;
  let Guard;
  let Bystander;
  before(async () => {
    mkdirSync(join(file, '..'), { recursive: true });
    writeFileSync(file, compile());
    ({ Follower, Guard, Bystander } = await import(pathToFileURL(file)));
  });
  const start = () => {
    const scene = new Scene();
    const [a, b, holder] = ['a', 'b', 'holder'].map((name) => scene.createEntity(name));
    const keys = (entity) =>
      scene.referenceTracker
        .getReferencesTo(entity.id)
        .map(({ propertyKey }) => propertyKey)
        .join();
    return { scene, a, b, holder, keys };
  };

  test('own and inherited fields clear apart, and a plain field does not', () => {
    const { scene, a, b, holder } = start();
    const guard = holder.addComponent(new Guard());
    const bystander = Object.assign(holder.addComponent(new Bystander()), { ally: b });
    assert.deepEqual([guard.target, guard.ally], [null, null]);
    Object.assign(guard, { target: a, ally: b });
    assert.equal(scene.referenceTracker.getReferencesTo(a.id)[0].component.deref(), guard);
    assert.match(JSON.stringify(scene.referenceTracker.getDebugInfo()), /Guard\.ally/);
    a.destroy();
    assert.ok(guard.target === null && guard.ally === b);
    b.destroy();
    assert.ok(guard.ally === null && bystander.ally === b);
    assert.deepEqual(scene.referenceTracker.getDebugInfo(), {});
  });

  test('a value set before addComponent is tracked and checked', (t) => {
    const { a, b, holder, keys } = start();
    const follower = holder.addComponent(new Follower(a));
    assert.ok(follower.target === a && keys(a) === 'target');
    a.destroy();
    assert.equal(follower.target, null);
    const error = t.mock.method(console, 'error', () => {});
    assert.deepEqual([b.addComponent(new Follower(start().b)).target, error.mock.callCount()], [null, 1]);
    refuses('INVALID_ARGUMENT', () => holder.addComponent(new Follower(5)), /Follower\.target/);
    assert.equal(holder.getComponent(Follower), follower);
  });

  test('a retargeted ref follows only its new target', () => {
    const { scene, a, b, holder, keys } = start();
    const follower = Object.assign(holder.addComponent(new Follower(a)), { target: b });
    assert.deepEqual([keys(a), keys(b)], ['', 'target']);
    a.destroy();
    assert.equal(follower.target, b);
    scene.referenceTracker.clearReferencesTo(b.id);
    assert.deepEqual([follower.target, keys(b), b.isDestroyed], [null, '', false]);
  });

  test('an entity of another scene is refused, though its id coincides, and the old ref still clears', (t) => {
    const [error, warn] = ['error', 'warn'].map((level) => t.mock.method(console, level, () => {}).mock);
    const [{ a, b, holder }, other] = [start(), start()];
    const follower = Object.assign(holder.addComponent(new Follower(a)), { target: other.a });
    other.a.destroy();
    assert.ok(other.a.id === a.id && follower.target === a);
    a.destroy();
    assert.equal(follower.target, null);
    follower.target = b;
    follower.target = a;
    assert.deepEqual([follower.target, error.callCount(), warn.callCount()], [null, 1, 1]);
  });

  test('a removed, replaced or destroyed holder leaves no record', () => {
    const { a, b, holder, keys } = start();
    holder.addComponent(new Follower(a));
    const follower = holder.addComponent(new Follower(a));
    assert.equal(keys(a), 'target');
    holder.removeComponent(Follower);
    assert.equal(keys(a), '');
    b.addComponent(follower);
    assert.equal(keys(a), 'target');
    b.destroy();
    assert.equal(keys(a), '');
  });

  test('destroying a target touches none of the components that point at it', () => {
    const { scene, a } = start();
    let touches = 0;
    // A getter is run on the component itself, where the private member of an `accessor` is.
    const forward = (trap, args) => Reflect[trap](...(trap === 'get' ? args.slice(0, 2) : args));
    const counting = new Proxy(
      {},
      {
        get:
          (_, trap) =>
          (...args) =>
            ++touches && forward(trap, args),
      },
    );
    const followers = Array.from({ length: 1000 }, () =>
      scene.createEntity('f').addComponent(new Proxy(new Follower(a), counting)),
    );
    touches = 0;
    a.destroy();
    assert.equal(touches, 0);
    assert.ok(followers.every(({ target }) => target === null));
  });
}

for (const [compiler, compile] of Object.entries({
  tsc: withTsc,
  esbuild: withEsbuild(false),
  minified: withEsbuild(true),
})) {
  for (const experimentalDecorators of [true, false]) {
    for (const useDefineForClassFields of [true, false]) {
      const name = `${compiler}-${experimentalDecorators ? 'legacy' : 'standard'}-${useDefineForClassFields ? 'define' : 'assign'}`;
      const file = join(ROOT, 'build', 'decorators', `${name}.js`);
      describe(name, () => testReferences(() => compile({ experimentalDecorators, useDefineForClassFields }), file));
    }
  }
}

const source = readFileSync(SOURCE, 'utf8');

for (const version of BABEL_VERSIONS) {
  const sources = { fields: source, ...(ACCESSOR_VERSIONS.includes(version) && { accessors: withAccessors(source) }) };
  for (const [form, text] of Object.entries(sources)) {
    const name = `babel-${version}-${form}`;
    describe(name, () =>
      testReferences(() => withBabel(text, version), join(ROOT, 'build', 'decorators', `${name}.js`)),
    );
  }
}

test('under Babel, a static field, a #private field and a method are refused', () => {
  for (const version of BABEL_VERSIONS) {
    const members = ['static target = null;', ...(ACCESSOR_VERSIONS.includes(version) ? ['#target;', 'run() {}'] : [])];
    for (const member of members) {
      const code = withBabel(`class Wrong { @EntityRef() ${member} }`, version);
      refuses('INVALID_ARGUMENT', () => new Function('EntityRef', code)(EntityRef), /EntityRef/);
    }
  }
});

test('a million retargets leave memory flat', async () => {
  class Follower extends Component {}
  EntityRef()(Follower.prototype, 'target');
  const scene = new Scene();
  const [a, b, holder] = ['a', 'b', 'holder'].map((name) => scene.createEntity(name));
  const follower = holder.addComponent(new Follower());
  const heap = await collect();
  for (let i = 0; i < 1e6; i++) follower.target = i % 2 ? a : b;
  assert.ok((await collect()) < heap + 1e6);
  assert.deepEqual(scene.referenceTracker.getDebugInfo(), { [a.id]: ['Follower.target'] });
});
