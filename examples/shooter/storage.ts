// Saves to the browser's storage, and loads from it.
// Each returns what to tell the player, and leaves the game as it was if it fails.
import { mapStore } from './bullets-map.js';
import { worldStore } from './bullets-world.js';
import type { Game } from './game.js';
import { fromText, type Meta, MOST_SAVED_BULLETS, metaOf, toText } from './save-format.js';

const KEY = 'entity-wasm shooter';

export interface Outcome {
  done: boolean;
  message: string;
}

function succeeded(verb: string, bulletCount: number): Outcome {
  const part = `, with ${MOST_SAVED_BULLETS.toLocaleString()} of the ${bulletCount.toLocaleString()} bullets`;
  return { done: true, message: bulletCount > MOST_SAVED_BULLETS ? `${verb}${part}: a save holds no more` : verb };
}

function failed(message: string, cause?: unknown): Outcome {
  if (cause) console.warn(cause);
  return { done: false, message };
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
  mapStore.drain();
  game.store = meta.inMap ? mapStore : worldStore;
  game.wantedBullets = meta.wantedBullets;
  return succeeded('Loaded', meta.bulletCount);
}
