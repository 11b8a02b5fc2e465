// The inspector in a simulated document. Layout, focus and real input are tested in test/browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'entity-wasm';
import { inspect } from 'entity-wasm/inspector';
import { Window } from 'happy-dom';
import { Cargo, Health, Position, refuses, Target } from '../support/helpers.js';

function fleet() {
  const world = new World();
  world.spawnObject('ship', { name: 'Kestrel' }, Position.with({ x: 0.5 }), Health, Cargo.with({ name: 'ore' }));
  world.spawn(Target.with({ id: 1 }));
  world.spawnObject('rock', {}, Position);
  return world;
}

/** Gives the test a document, and frames that come only when it calls the function that this returns. */
function simulatePage(t) {
  const window = new Window();
  const requests = new Set();
  const globals = {
    window,
    document: window.document,
    requestAnimationFrame(callback) {
      requests.add(callback);
      return callback;
    },
    cancelAnimationFrame: (callback) => requests.delete(callback),
  };
  Object.assign(globalThis, globals);
  t.after(() => {
    for (const name of Object.keys(globals)) delete globalThis[name];
  });

  let now = 0;
  t.mock.method(performance, 'now', () => now);
  /** Returns how many callbacks were waiting. */
  return function runFrame() {
    now += 5000;
    const waiting = [...requests];
    requests.clear();
    for (const callback of waiting) callback(now);
    return waiting.length;
  };
}

function openInspector(t, world) {
  let inspector;
  t.after(() => inspector?.close());
  const runFrame = simulatePage(t);
  inspector = inspect(world);
  const { shadowRoot } = document.querySelector('entity-wasm-inspector');

  function all(selector) {
    runFrame();
    return [...shadowRoot.querySelectorAll(selector)];
  }
  const input = (label) => all(`[aria-label="${label}"]`)[0];
  return {
    close: inspector.close,
    runFrame,
    texts: (selector) => all(selector).map((node) => node.textContent),
    value: (label) => input(label).value,
    choose: (id) => all(`#row-${id}`)[0].click(),
    open: (name) =>
      all('[aria-expanded]')
        .find((node) => node.textContent.includes(name))
        .click(),
    press(text) {
      const button = all('button').find((node) => node.textContent === text);
      button.click();
    },
    enter(label, text) {
      const box = input(label);
      box.focus();
      box.value = text;
      box.dispatchEvent(new window.Event('input'));
      box.dispatchEvent(new window.KeyboardEvent('keydown', { key: 'Enter' }));
    },
  };
}

test('it counts and lists the entities, and follows the world', (t) => {
  const world = fleet();
  const { texts } = openInspector(t, world);
  assert.deepEqual(texts('.row .title'), ['#1 ship "Kestrel"', '#2', '#3 rock']);
  assert.ok(texts('.counts button').includes('Position 2'));
  world.destroy(3);
  assert.deepEqual(texts('.row .title'), ['#1 ship "Kestrel"', '#2']);
  assert.ok(texts('.counts button').includes('Position 1'));
});

test('a count filters the list', (t) => {
  const { press, texts } = openInspector(t, fleet());
  press('Target 1');
  assert.deepEqual(texts('.row .title'), ['#2']);
});

test("it shows the chosen entity's values and referrers, and looking changes nothing", (t) => {
  const world = fleet();
  const before = world.checksum();
  const { choose, texts, value } = openInspector(t, world);
  choose(1);
  assert.deepEqual(['Position.x', 'Cargo.name', 'Object.name'].map(value), ['0.5', 'ore', 'Kestrel']);
  assert.deepEqual(texts('.line .link'), ['#2']);
  assert.equal(world.checksum(), before);
});

test('an edit reaches the world, and a bad one changes nothing', (t) => {
  const world = fleet();
  const { choose, enter, texts } = openInspector(t, world);
  choose(1);
  enter('Health.hp', '7');
  enter('Cargo.name', 'ice');
  enter('Position.x', 'far');
  assert.equal(world.get(1, Health).hp, 7);
  assert.equal(world.get(1, Cargo).name, 'ice');
  assert.equal(world.get(1, Position).x, 0.5);
  assert.match(texts('.status')[0], /Position\.x/);
});

test('a number that is too large for its field is refused, and Infinity itself is not', (t) => {
  const world = new World();
  world.spawnObject('ship', { gain: Float32Array.of(1) }, Position, Health, Cargo);
  const { choose, enter, open, texts } = openInspector(t, world);
  choose(1);
  open('gain');
  const before = world.checksum();
  const edits = { 'Position.x': '1e39', 'Health.hp': '-1e309', 'Cargo.any': '[1e309]', 'Object.gain.0': '1e39' };
  for (const [label, text] of Object.entries(edits)) {
    enter(label, text);
    assert.ok(texts('.status')[0].startsWith(label), label);
  }
  assert.deepEqual([world.checksum(), world.object(1).gain[0]], [before, 1]);
  enter('Position.x', 'Infinity');
  enter('Object.gain.0', '0.1');
  assert.deepEqual([world.get(1, Position).x, world.object(1).gain[0]], [Infinity, Math.fround(0.1)]);
});

test('it disables and destroys the chosen entity', (t) => {
  const world = fleet();
  const { choose, press } = openInspector(t, world);
  choose(3);
  press('Disable');
  assert.equal(world.isDisabled(3), true);
  press('Destroy');
  assert.equal(world.isAlive(3), false);
});

test('it keeps its choice over a restore', (t) => {
  const world = fleet();
  const snapshot = world.snapshot();
  const { choose, texts, value } = openInspector(t, world);
  choose(1);
  world.clear();
  assert.deepEqual(texts('.row .title'), []);
  world.restore(snapshot);
  assert.equal(value('Position.x'), '0.5');
});

test('closing leaves no element and no frame', (t) => {
  const { close, runFrame } = openInspector(t, fleet());
  assert.equal(runFrame(), 1);
  close();
  assert.equal(runFrame(), 0);
  assert.equal(document.body.innerHTML, '');
});

test('an extra argument is refused', (t) => {
  const world = fleet();
  const { close } = openInspector(t, world);
  refuses('INVALID_ARGUMENT', () => inspect(world, {}, {}), /^inspect/);
  refuses('INVALID_ARGUMENT', () => close(world), /^close/);
});

test('where there is no document, inspect is refused', () => {
  refuses('INVALID_ARGUMENT', () => inspect(new World()), /inspect.*document/);
});
