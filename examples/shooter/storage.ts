import { load, save } from 'entity-wasm';
import { ALL, world } from './components.js';
import { Enemy, Ship } from './ships.js';
import { bullets } from './storm-world.js';

const KEY = 'entity-wasm shooter';

/** localStorage holds about 5 MB, and a bullet is about 230 characters. */
const MOST_SAVED_BULLETS = 8000;

const objects = {
  save: (object: object): object => ({ ...object }),
  load: (data: Enemy, type: string): object =>
    type === 'ship' ? new Ship() : new Enemy(data.home, data.depth, data.phase),
};

export function saveGame(): void {
  const whole = world.snapshot();
  try {
    world.destroyMany(bullets.includeDisabled().ids().subarray(MOST_SAVED_BULLETS));
    localStorage.setItem(KEY, save(world, { objects }));
  } finally {
    world.restore(whole);
  }
}

export function loadGame(): void {
  const text = localStorage.getItem(KEY);
  if (text === null) throw new Error('nothing is saved yet');
  load(world, text, { components: ALL, objects });
}
