// A game as the text of a save, and back.
import { load, type SaveDocument, save } from 'entity-wasm';
import { mapStore } from './bullets-map.js';
import { everyBullet, worldStore } from './bullets-world.js';
import { ALL, world } from './components.js';
import { Enemy } from './enemies.js';
import type { Game } from './game.js';
import { isPlayable } from './playable.js';
import { Ship } from './ship.js';

/** localStorage holds about 5 MB, and a bullet is about 230 characters. */
export const MOST_SAVED_BULLETS = 8000;

/** What a save holds besides the world. */
export interface Meta {
  wantedBullets: number;
  inMap: boolean;
  /** How many bullets there were, including any that were left out. */
  bulletCount: number;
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

export const metaOf = ({ wantedBullets, store }: Game): Meta => ({
  wantedBullets,
  inMap: store === mapStore,
  bulletCount: store.count,
});

/** Null if it would not load, as after some edits in the inspector. */
export function toText(game: Game, meta: Meta): string | null {
  const [before, { store }] = [game.capture(), game];
  try {
    // Only what is in the world is saved.
    game.store = worldStore;
    // Bullets of every age are left out alike, so the pattern keeps its shape.
    const ids = everyBullet.ids();
    world.destroyMany(ids.filter((_, i) => (i * MOST_SAVED_BULLETS) % ids.length >= MOST_SAVED_BULLETS));
    return isPlayable() ? save(world, { objects, meta }) : null;
  } finally {
    game.store = store;
    game.restore(before);
  }
}

/** The first release saved no settings. Its stage counted the bullets that were fired, and its pause disabled each. */
function upgrade({ entities }: SaveDocument): void {
  for (const entity of entities) {
    delete entity.components?.Stage?.fired;
    if (entity.components?.Bullet) entity.disabled = false;
  }
}

/** Replaces the world, and returns the save's `meta`. If it throws, the world may be replaced all the same. */
export function fromText(text: string, current: Meta): Meta {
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
