import type { Sample } from './comparison.js';
import { Homing, Position, Turret, world } from './components.js';
import { element, setText } from './dom.js';
import { draw } from './draw.js';
import { Game } from './game.js';
import { History } from './history.js';
import { Input } from './input.js';
import { toggleInspectorWith } from './inspect-button.js';
import { listenToKeyboard } from './keyboard.js';
import { Overlay } from './overlay.js';
import { listenToPointers } from './pointer.js';
import { Renderer } from './renderer.js';
import { repair } from './repair.js';
import { applySettings, showSettings } from './settings.js';
import { ships } from './ship.js';
import { stage } from './stage.js';
import { Status } from './status.js';
import { loadGame, saveGame } from './storage.js';
import { clickOnEveryTap } from './taps.js';

const LONGEST_STEP_SECONDS = 1 / 20;
const REWIND_SPEED = 2;

const game = new Game();
const history = new History(game);
const renderer = new Renderer(element('view'));
const overlay = new Overlay(game);
const input = new Input();
const status = new Status(game, history);

game.onShipLost = () => status.announce('Your ship was lost, so your score is halved. Rewind to undo it.');
listenToKeyboard(input);
listenToPointers(input);
clickOnEveryTap();
toggleInspectorWith(element('inspect'));
element('pause').addEventListener('click', () => {
  game.paused = !game.paused;
  status.dismiss();
});
element('save').addEventListener('click', () => {
  applySettings(game);
  status.announce(saveGame(game).message);
});
element('load').addEventListener('click', () => {
  const { done, message } = loadGame(game);
  status.announce(message);
  if (!done) return;
  history.forget();
  showSettings(game);
});

function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function play(dt: number): Sample {
  const times = [timed(() => game.step(dt)), timed(() => history.record()), timed(() => draw(renderer, game.store))];
  return { store: game.store, bullets: game.store.count, times };
}

function update(now: number, seconds: number): void {
  repair();
  const dt = game.paused ? 0 : Math.min(seconds, LONGEST_STEP_SECONDS);
  const { controls, rewinding } = input.read(dt);
  game.controls = controls;
  applySettings(game);
  if (rewinding) history.rewind(REWIND_SPEED * seconds);
  const sample = rewinding || game.paused ? null : play(dt);
  if (!sample) draw(renderer, game.store);

  overlay.update(sample, now);
  status.update(rewinding, seconds);
  element('pause').setAttribute('aria-pressed', String(game.paused));
}

function frame(now: number, before: number): void {
  // The game waits while the player cannot see it.
  const { fault } = renderer;
  setText(element('fault'), fault ?? '');
  try {
    if (!fault) update(now, (now - before) / 1000);
  } catch (error) {
    setText(element('fault'), 'The game has stopped because of an error. Reload the page to start again.');
    throw error;
  }
  requestAnimationFrame((next) => frame(next, now));
}

requestAnimationFrame((now) => frame(now, now));

/** For the browser's console, and for the tests. */
function gameState(): object {
  const { time, score } = stage();
  const [turrets, missiles] = [Turret, Homing].map((component) => world.query(component).includeDisabled().count);
  const counts = { turrets, missiles, bullets: game.store.count, entities: world.count };
  const ship = world.read(ships.first(), Position);
  return { time, score, ...counts, paused: game.paused, shipX: ship?.x, shipY: ship?.y, checksum: world.checksum() };
}
Object.assign(globalThis, { gameState, game });
