import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { bundle } from '../../scripts/lib/browser.js';

test('the keyboard moves the player, saves and loads, on a NullEngine', async () => {
  const file = new URL('../../build/babylon.js', import.meta.url);
  writeFileSync(
    file,
    bundle(`
    export { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
    export { KeyboardEventTypes } from '@babylonjs/core/Events/keyboardEvents.js';
    export { MeshComponent } from './examples/babylon/components.ts';
    export { startGame } from './examples/babylon/game.ts';`),
  );
  const { KeyboardEventTypes, MeshComponent, NullEngine, startGame } = await import(file);
  const engine = Object.assign(new NullEngine(), { getDeltaTime: () => 100 });
  const saves = new Map();
  const manager = startGame(engine, { getItem: (key) => saves.get(key) ?? null, setItem: saves.set.bind(saves) });
  const { scene } = manager;
  const press = (code, frames = 1) => {
    scene.onKeyboardObservable.notifyObservers({ type: KeyboardEventTypes.KEYDOWN, event: { code } });
    for (let i = 0; i < frames; i++) scene.render();
    scene.onKeyboardObservable.notifyObservers({ type: KeyboardEventTypes.KEYUP, event: { code } });
    return manager.search('Player').getComponent(MeshComponent).mesh.position.asArray();
  };

  assert.deepEqual(press('KeyL'), [0, 0.5, 0]);
  assert.deepEqual(press('ArrowRight', 4), [2, 0.5, 0]);
  press('KeyS');
  const [meshes, player] = [scene.meshes.length, manager.playerEntity];
  assert.deepEqual(press('ArrowUp', 2), [2, 0.5, 1]);
  assert.deepEqual(press('KeyL'), [2, 0.5, 0]);
  assert.deepEqual(press('ArrowLeft'), [1.5, 0.5, 0]);
  assert.deepEqual(
    [scene.meshes.length, manager.playerEntity.id, manager.playerEntity === player],
    [meshes, player.id, false],
  );
  engine.dispose();
});
