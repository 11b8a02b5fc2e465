// The rules, with no browser in them.
import { Entity, ofType, type Snapshot } from 'entity-wasm';
import { type BulletStore, fireTurrets } from './bullets.js';
import { copyMap, mapStore, restoreMap } from './bullets-map.js';
import { worldStore } from './bullets-world.js';
import { Hull, Position, Stage, world } from './components.js';
import { explodeWrecks } from './effects.js';
import { moveEnemies } from './enemies.js';
import { repair } from './repair.js';
import { autopilot, type Controls, type Ship, spawnShip, steer } from './ship.js';
import { roll, stage, stageId } from './stage.js';
import { fire, moveWeapons } from './weapons.js';

const running = world.query(Stage);
const flying = world.query(ofType('ship'));

/** The whole game at one time. */
export interface Moment {
  time: number;
  snapshot: Snapshot;
  /** The bullets in the Map, which a snapshot knows nothing of. */
  map: Float32Array;
  bytes: number;
}

export class Game {
  wantedBullets = 0;
  /** Null while the game plays itself. */
  controls: Controls | null = null;
  onShipLost = (): void => {};
  #store: BulletStore = worldStore;

  constructor() {
    repair();
  }

  get store(): BulletStore {
    return this.#store;
  }

  /** Moves the bullets over. */
  set store(store: BulletStore) {
    this.#store = store;
    this.#gatherBullets();
  }

  get paused(): boolean {
    return world.isDisabled(stageId());
  }

  set paused(paused: boolean) {
    if (paused) world.disable(stageId());
    else world.enable(stageId());
  }

  /** Overwrites `reuse`, if it is given. */
  capture(reuse?: Moment): Moment {
    const [snapshot, map] = [world.snapshot(reuse?.snapshot), copyMap(reuse?.map)];
    return { time: stage().time, snapshot, map, bytes: world.stats().usedBytes + map.buffer.byteLength };
  }

  restore({ snapshot, map }: Moment): void {
    world.restore(snapshot);
    restoreMap(map);
    // The moment may be from before a change of store.
    this.#gatherBullets();
  }

  /** While the stage is disabled the query is empty, so nothing here runs. */
  step(dt: number): void {
    running.each((_, state) => {
      state.time += dt;
      moveEnemies(dt);
      Entity.each<Ship>('ship', (ship, id) => this.#fly(ship, id, dt));
      // The inspector can disable the ship, and the bullets then have no shield to reach.
      if (flying.count === 0) this.#store.advance(dt, Infinity, Infinity);
      moveWeapons(dt);
      fireTurrets(this.#store, this.wantedBullets, dt);
    });
  }

  #gatherBullets(): void {
    const other = this.#store === worldStore ? mapStore : worldStore;
    if (other.count > 0) this.#store.adopt(other.drain());
  }

  #fly(ship: Ship, id: number, dt: number): void {
    const [position, hull] = [world.getOrAdd(id, Position), world.getOrAdd(id, Hull)];
    const controls = this.controls ?? autopilot(position.x, position.y);
    steer(ship, id, controls, dt);
    fire(id, controls.missiles, dt);
    const hits = this.#store.advance(dt, position.x, position.y);
    // A bullet hurts less when there are more, so the slider changes the load and not the difficulty.
    hull.left = Math.min(1, hull.left + 0.07 * dt - (hits * 24) / Math.max(this.#store.count, 3000));
    if (hull.left > 0) return;
    explodeWrecks({ seed: roll() }, id);
    stage().score /= 2;
    Entity.remove(id);
    spawnShip();
    this.onShipLost();
  }
}
