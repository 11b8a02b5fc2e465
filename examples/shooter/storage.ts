// Saving and loading. Each returns what to tell the player, and leaves the game as it was if it fails.
import { load, type SaveDocument, save } from 'entity-wasm';
import { ALL, world } from './components.js';
import type { Game } from './game.js';
import { isPlayable } from './playable.js';
import { Enemy, Ship } from './ships.js';
import { mapStorm } from './storm-map.js';
import { everyBullet, worldStorm } from './storm-world.js';

const KEY = 'entity-wasm shooter';

/** localStorage holds about 5 MB, and a bullet is about 230 characters. */
const MOST_SAVED_BULLETS = 8000;

/** What a save holds besides the world. */
interface Meta {
  wantedBullets: number;
  inMap: boolean;
  /** How many bullets there were, including any that were left out. */
  bulletCount: number;
}

export interface Outcome {
  done: boolean;
  message: string;
}

const objects = {
  save: (object: object): object => ({ ...object }),
  load(data: Enemy, type: string): object {
    if (type === 'ship') return new Ship();
    if (type !== 'enemy' || ![data.home, data.depth, data.phase].every(Number.isFinite))
      throw new Error('not an enemy');
    return new Enemy(data.home, data.depth, data.phase);
  },
};

const metaOf = ({ wantedBullets, storm }: Game): Meta => ({
  wantedBullets,
  inMap: storm === mapStorm,
  bulletCount: storm.count,
});

function succeeded(verb: string, bulletCount: number): Outcome {
  const part = `, with ${MOST_SAVED_BULLETS.toLocaleString()} of the ${bulletCount.toLocaleString()} bullets`;
  return { done: true, message: bulletCount > MOST_SAVED_BULLETS ? `${verb}${part}: a save holds no more` : verb };
}

function failed(message: string, cause?: unknown): Outcome {
  if (cause) console.warn(cause);
  return { done: false, message };
}

/** Null if it would not load, as after some edits in the inspector. */
function toText(game: Game, meta: Meta): string | null {
  const [before, { storm }] = [game.capture(), game];
  try {
    // Only what is in the world is saved.
    game.storm = worldStorm;
    // Bullets of every age are left out alike, so the pattern keeps its shape.
    const ids = everyBullet.ids();
    world.destroyMany(ids.filter((_, i) => (i * MOST_SAVED_BULLETS) % ids.length >= MOST_SAVED_BULLETS));
    return isPlayable() ? save(world, { objects, meta }) : null;
  } finally {
    game.storm = storm;
    game.restore(before);
  }
}

export function saveGame(game: Game): Outcome {
  const meta = metaOf(game);
  const text = toText(game, meta);
  if (text === null) return failed('Not saved: an edit has damaged this game. Rewind to undo it.');
  try {
    localStorage.setItem(KEY, text);
  } catch (error) {
    const isFull = (error as Error).name === 'QuotaExceededError';
    return failed(`Not saved: the browser's storage is ${isFull ? 'full' : 'blocked'}`, error);
  }
  return succeeded('Saved', meta.bulletCount);
}

/** The first release saved no settings. Its stage counted the bullets that were fired, and its pause disabled each. */
function upgrade({ entities }: SaveDocument): void {
  for (const entity of entities) {
    delete entity.components?.Stage?.fired;
    if (entity.components?.Bullet) entity.disabled = false;
  }
}

/** Replaces the world, and returns the save's `meta`. If it throws, the world may be replaced all the same. */
function fromText(text: string, current: Meta): Meta {
  let meta = current;
  const migrate = (document: SaveDocument): void => {
    meta = document.meta ?? { ...current, bulletCount: 0 };
    if (!document.meta) upgrade(document);
  };
  load(world, text, { components: ALL, objects, migrate });
  const hasSettings = [meta.wantedBullets, meta.bulletCount].every(Number.isInteger) && typeof meta.inMap === 'boolean';
  if (!hasSettings || !isPlayable()) throw new Error('the save is a world, but not a whole game');
  return meta;
}

export function loadGame(game: Game): Outcome {
  let text: string | null;
  try {
    text = localStorage.getItem(KEY);
  } catch (error) {
    return failed("Not loaded: the browser's storage is blocked", error);
  }
  if (text === null) return failed('Not loaded: nothing is saved yet');

  const before = game.capture();
  let meta: Meta;
  try {
    meta = fromText(text, metaOf(game));
  } catch (error) {
    game.restore(before);
    return failed('Not loaded: the save is damaged, or from a newer game', error);
  }
  // The Map still has the bullets of the game that was replaced.
  mapStorm.drain();
  game.storm = meta.inMap ? mapStorm : worldStorm;
  game.wantedBullets = meta.wantedBullets;
  return succeeded('Loaded', meta.bulletCount);
}
