// The page: what the buttons do, what the panel says, and the frame loop.
import { type Inspector, inspect } from 'entity-wasm/inspector';
import { startThreads } from 'entity-wasm/threads';
import { isWebGLSupported } from 'pixi.js';
import { Camera } from './camera.js';
import * as components from './components.js';
import { watchKeys, watchPointers } from './controls.js';
import { History } from './history.js';
import type { Point } from './map.js';
import { CAMP } from './rules.js';
import { loadGame, saveGame } from './saves.js';
import { selectionIn } from './selection.js';
import { createSiege } from './simulation.js';
import { clickOnEveryTap } from './taps.js';
import { createView } from './view.js';

const SIZE = 128;
const STEP_MILLISECONDS = 1000 / 30;
/** A longer gap, such as a hidden tab, counts as this much. */
const LONGEST_GAP_MILLISECONDS = 100;
const REPLAY_SPEED = 3;
const GOAL = `You are Red. Gather a large force, and get ${CAMP.units} raiders into Blue's camp, the ring to the east.`;
const ENDINGS = ["You have won: Blue's camp is taken.", 'You have lost: Blue has taken your camp.'];

const element = (id: string) => document.getElementById(id) as HTMLElement;
const canvas = element('view') as HTMLCanvasElement;

// Only a world that is made afterwards uses the threads.
const threads = await startThreads();
const game = createSiege(SIZE);
const { world } = game;
const opening = world.snapshot();
const history = new History(game);
const selection = selectionIn(world);
const camera = new Camera(SIZE);
let isPaused = false;
let inspector: Inspector | null = null;
/** Saves and loads wait for each other, so that they happen in the order of the presses. */
let storing = Promise.resolve();

function show(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}
const say = (text: string) => show('message', text);
/** The team that has won, or -1. */
const winner = () => game.raiders().findIndex((count) => count >= CAMP.units);

function select(corner: Point, opposite: Point): void {
  if (history.isReplaying) return;
  selection.select(corner, opposite);
  const { count } = selection.selected;
  say(count > 0 ? `${count.toLocaleString()} selected. Now choose where they go.` : GOAL);
}

function send(point: Point | null): void {
  const ids = selection.selected.ids();
  if (history.isReplaying) say('This is a replay. Press Stop to go back to your game.');
  else if (ids.length === 0) say('Drag over some red soldiers first.');
  else if (!history.order(ids, point)) say('No one can stand there. Choose open ground.');
  else say(`${ids.length.toLocaleString()} ${point ? 'sent to hold that ground' : "sent against Blue's towers"}.`);
}

function leaveReplay(text: string): void {
  history.endReplay();
  isPaused = true;
  say(`${text} Press Play to go on.`);
}

const BUTTONS: Record<string, () => void> = {
  all: () => select(camera.toMap({ x: 0, y: 0 }), camera.toMap({ x: innerWidth, y: innerHeight })),
  charge: () => send(null),
  pause() {
    isPaused = !isPaused;
  },
  save() {
    storing = storing.then(async () => {
      if (history.isReplaying) leaveReplay('Saving your game.');
      say(await saveGame(world));
    });
  },
  load() {
    storing = storing.then(async () => say(await loadGame(world, () => history.restart())));
  },
  replay() {
    if (history.isReplaying) return leaveReplay('Your game is as you left it.');
    selection.clear();
    history.startReplay();
    isPaused = false;
    say(`Replaying your orders, at ${REPLAY_SPEED} times the speed.`);
  },
  inspect() {
    inspector?.close();
    inspector = inspector ? null : inspect(world);
  },
  again() {
    selection.clear();
    world.restore(opening);
    history.restart();
    isPaused = false;
    say(GOAL);
  },
};

function step(): void {
  if (isPaused) return;
  if (!history.isReplaying) {
    if (winner() < 0) history.step();
    return;
  }
  const end = history.stepReplay();
  if (!end) return;
  if (end.replayed === end.played) leaveReplay(`The replay ended with your game's checksum, ${end.played}.`);
  else leaveReplay("The replay ended differently, since it does not repeat the inspector's edits. Your game is kept.");
}

function showPanel(): void {
  const [red, blue] = game.raiders();
  const ending = history.isReplaying ? undefined : ENDINGS[winner()];
  show('red', `Red ${red}/${CAMP.units}`);
  show('blue', `Blue ${blue}/${CAMP.units}`);
  show('replay', history.isReplaying ? `Stop ${Math.floor(100 * history.progress)}%` : 'Replay');
  show('pause', isPaused ? 'Play' : 'Pause');
  show('verdict', ending ?? '');
  element('again').hidden = !ending;
  element('pause').classList.toggle('lit', isPaused);
  element('inspect').ariaPressed = String(inspector !== null);
}

async function run(): Promise<void> {
  const draw = await createView(canvas, game, camera);
  watchPointers(canvas, element('box'), camera, { select, send });
  watchKeys(canvas, camera, { select, send });
  for (const [id, act] of Object.entries(BUTTONS)) element(id).addEventListener('click', act);
  clickOnEveryTap();
  canvas.addEventListener('webglcontextlost', () =>
    show('trouble', 'The picture was lost. Waiting for the browser to bring it back…'),
  );
  canvas.addEventListener('webglcontextrestored', () => show('trouble', ''));
  show('threads', `${threads.count} ${threads.count === 1 ? 'thread' : 'threads'}`);
  element('threads').title = threads.reason ?? '';
  element('hud').hidden = false;
  say(GOAL);

  // The game moves in whole steps, whatever the screen's rate. Otherwise no replay could repeat it.
  let [before, owed] = [Infinity, 0];
  requestAnimationFrame(function frame(now) {
    owed += Math.min(Math.max(now - before, 0), LONGEST_GAP_MILLISECONDS) * (history.isReplaying ? REPLAY_SPEED : 1);
    before = now;
    for (; owed >= STEP_MILLISECONDS; owed -= STEP_MILLISECONDS) step();
    showPanel();
    draw();
    requestAnimationFrame(frame);
  });
}

if (isWebGLSupported()) await run();
else show('trouble', 'This example needs WebGL, which this browser lacks or has turned off.');

// For the browser's console, and for the test.
Object.assign(globalThis, { siege: { game, components, history, selection, camera } });
