import { Homing, Position, Turret, world } from './components.js';
import { draw, ships } from './draw.js';
import { Game } from './game.js';
import { History } from './history.js';
import { Keyboard } from './keyboard.js';
import { element, Overlay } from './overlay.js';
import { Renderer } from './renderer.js';
import { stage } from './stage.js';
import { loadGame, saveGame } from './storage.js';
import { mapStorm } from './storm-map.js';
import { worldStorm } from './storm-world.js';

const LONGEST_STEP_SECONDS = 1 / 20;
const NOTICE_MS = 2500;

const game = new Game();
const history = new History();
const renderer = new Renderer(element('view'));
const overlay = new Overlay();
let notice = { text: '', until: 0 };

function attempt(done: string, action: () => void): void {
  let text = done;
  try {
    action();
  } catch (error) {
    text = `Not ${done.toLowerCase()}: ${(error as Error).message}`;
  }
  notice = { text, until: performance.now() + NOTICE_MS };
}

const keyboard = new Keyboard({
  KeyP: () => {
    game.paused = !game.paused;
  },
  KeyS: () => attempt('Saved', saveGame),
  KeyL: () =>
    attempt('Loaded', () => {
      loadGame();
      history.forget();
    }),
});

const [slider, plain] = [element<HTMLInputElement>('bullets'), element<HTMLInputElement>('plain')];

function applySettings(): void {
  game.wantedBullets = slider.valueAsNumber;
  element('wanted').textContent = game.wantedBullets.toLocaleString();
  const storm = plain.checked ? mapStorm : worldStorm;
  if (storm !== game.storm) game.storm = storm;
}

function rewind(): void {
  const { paused } = game;
  history.stepBack();
  if (paused) game.paused = true;
}

function status(rewinding: boolean): string {
  if (rewinding) return history.length > 0 ? 'Rewinding' : 'No further back';
  if (performance.now() < notice.until) return notice.text;
  if (game.paused) return 'Paused';
  return game.controls ? '' : 'Playing itself: press a key';
}

function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function frame(now: number, before: number): void {
  const rewinding = keyboard.holds('KeyR');
  game.controls = keyboard.controls;
  const times = [
    timed(() => rewinding || game.step(Math.min((now - before) / 1000, LONGEST_STEP_SECONDS))),
    timed(() => (rewinding ? rewind() : game.paused || history.record())),
    timed(() => draw(renderer, game.storm)),
  ];
  overlay.update(times, game.storm.count, status(rewinding));
  requestAnimationFrame((next) => frame(next, now));
}

addEventListener('input', applySettings);
applySettings();
requestAnimationFrame((now) => frame(now, now));

/** For the browser's console, and for the test. */
function gameState(): object {
  const { time, score } = stage();
  const [turrets, missiles] = [Turret, Homing].map((component) => world.query(component).includeDisabled().count);
  const counts = { turrets, missiles, bullets: game.storm.count, entities: world.count };
  return {
    time,
    score,
    ...counts,
    paused: game.paused,
    shipX: world.get(ships.first(), Position)?.x,
    checksum: world.checksum(),
  };
}
Object.assign(globalThis, { gameState, game });
