// The page: it joins the controls to the game, and tells the visitor what happens.
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { listenForSteering, onPress } from './controls.js';
import { move, startGame } from './game.js';
import { load, save } from './saves.js';
import { clickOnEveryTap } from './taps.js';

/** A longer gap, such as a hidden tab, counts as this much. */
const LONGEST_STEP_SECONDS = 0.1;
const MESSAGE_MS = 5000;

const element = (id: string) => document.getElementById(id) as HTMLElement;
let messageTimer = 0;

function say(message: string): void {
  element('status').textContent = message;
  clearTimeout(messageTimer);
  messageTimer = window.setTimeout(() => element('status').replaceChildren(), MESSAGE_MS);
}

function report(trouble: string): void {
  element('trouble').textContent = trouble;
}

function run(canvas: HTMLCanvasElement): void {
  const engine = new Engine(canvas, true, { adaptToDeviceRatio: true, limitDeviceRatio: 2 });
  const manager = startGame(engine);
  const steering = listenForSteering(canvas);
  onPress(element('save'), () => say(save(manager)));
  onPress(element('load'), () => say(load(manager)));
  clickOnEveryTap();
  element('controls').hidden = false;

  addEventListener('resize', () => engine.resize());
  // Babylon itself rebuilds its buffers and shaders.
  engine.onContextLostObservable.add(() => report('The picture was lost. Waiting for the browser to bring it back…'));
  engine.onContextRestoredObservable.add(() => report(''));
  engine.runRenderLoop(() => {
    move(manager, steering(), Math.min(engine.getDeltaTime() / 1000, LONGEST_STEP_SECONDS));
    manager.scene.render();
  });

  // For the browser's console, and for the test.
  Object.assign(globalThis, { manager });
}

// Babylon makes do with WebGL 1 where there is no WebGL 2.
if (Engine.IsSupported) run(element('view') as HTMLCanvasElement);
else report('This example needs WebGL, which this browser lacks or has turned off.');
