// The rules, with no browser in them.
import { Entity, ofType, type Snapshot } from 'entity-wasm';
import { Hull, Position, Stage, world } from './components.js';
import { mend } from './mend.js';
import { autopilot, type Controls, moveEnemies, type Ship, spawnShip, steer } from './ships.js';
import { roll, stage, stageId } from './stage.js';
import { type Storm, sustain } from './storm.js';
import { copyMap, mapStorm, restoreMap } from './storm-map.js';
import { worldStorm } from './storm-world.js';
import { explodeWrecks, fire, moveWeapons } from './weapons.js';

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
  #storm: Storm = worldStorm;

  constructor() {
    mend();
  }

  get storm(): Storm {
    return this.#storm;
  }

  /** Moves the bullets over. */
  set storm(storm: Storm) {
    this.#storm = storm;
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
    // The moment may be from before a change of storm.
    this.#gatherBullets();
  }

  /** While the stage is disabled the query is empty, so nothing here runs. */
  step(dt: number): void {
    running.each((_, state) => {
      state.time += dt;
      moveEnemies(dt);
      Entity.each<Ship>('ship', (ship, id) => this.#fly(ship, id, dt));
      // The inspector can disable the ship, and the bullets then have no shield to reach.
      if (flying.count === 0) this.#storm.advance(dt, Infinity, Infinity);
      moveWeapons(dt);
      sustain(this.#storm, this.wantedBullets, dt);
    });
  }

  #gatherBullets(): void {
    const other = this.#storm === worldStorm ? mapStorm : worldStorm;
    if (other.count > 0) this.#storm.adopt(other.drain());
  }

  #fly(ship: Ship, id: number, dt: number): void {
    const [position, hull] = [world.getOrAdd(id, Position), world.getOrAdd(id, Hull)];
    const controls = this.controls ?? autopilot(position.x, position.y);
    steer(ship, id, controls, dt);
    fire(id, controls.missiles, dt);
    const hits = this.#storm.advance(dt, position.x, position.y);
    // A bullet hurts less in a denser storm, so the slider changes the load and not the difficulty.
    hull.left = Math.min(1, hull.left + 0.07 * dt - (hits * 24) / Math.max(this.#storm.count, 3000));
    if (hull.left > 0) return;
    explodeWrecks({ seed: roll() }, id);
    stage().score /= 2;
    Entity.remove(id);
    spawnShip();
    this.onShipLost();
  }
}
