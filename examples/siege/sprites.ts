// Feeds PixiJS. A `pack` works out what is seen and how it looks, and one loop copies that into a ParticleContainer.
import { entityId, type NumberArray, pack } from 'entity-wasm/systems';
import { Particle, ParticleContainer, Texture } from 'pixi.js';
import { ARROW, BOULDER, PIXELS_PER_TILE, paintTextures, SELECTED_LIVERY, SHARPNESS } from './art.js';
import { Order, Position, Shot, Sprite, Unit, Velocity } from './components.js';
import { CATAPULT, FLIGHT, RED, TOWER } from './rules.js';
import { Selected } from './selection.js';
import type { Siege } from './simulation.js';

/** A sprite is x, y, livery, picture, angle, and its scale across and down. */
const FLOATS = 7;
const SCALE = 1 / (PIXELS_PER_TILE * SHARPNESS);
/** For how many frames a unit is shown attacking. */
const SWING = 8;
const ARROW_LOOK = { picture: ARROW, rise: 3, scale: 0.75 * SCALE };
const BOULDER_LOOK = { picture: BOULDER, rise: 8, scale: 1.2 * SCALE };

/** Gives a container that shows what `fill` packs, which is no more than the query has. It is one draw call. */
function layerOf(query: { count: number }, fill: (out: NumberArray) => number, textures: Texture[][], anchorY: number) {
  // Sorting gives a particle to another entity in each frame, so all that it has is dynamic.
  const dynamicProperties = { position: true, vertex: true, rotation: true, uvs: true, color: true };
  const container = new ParticleContainer<Particle>({ texture: textures[0][0], dynamicProperties });
  const pool: Particle[] = [];
  let data = new Float32Array(0);

  container.onRender = () => {
    if (data.length < FLOATS * query.count) data = new Float32Array(2 * FLOATS * query.count);
    const count = fill(data);
    const particles = container.particleChildren;
    for (let i = 0, at = 0; i < count; i++, at += FLOATS) {
      pool[i] ??= new Particle({ texture: textures[0][0], anchorX: 0.5, anchorY });
      const particle = pool[i];
      particle.x = data[at];
      particle.y = data[at + 1];
      // The inspector can give an entity a picture that there is not.
      particle.texture = textures[data[at + 2]]?.[data[at + 3]] ?? Texture.EMPTY;
      particle.rotation = data[at + 4];
      particle.scaleX = data[at + 5];
      particle.scaleY = data[at + 6];
      particles[i] = particle;
    }
    particles.length = count;
  };
  return container;
}

/** The units and the shots that Red sees. */
export function spritesOf({ world, isSeenBy }: Siege): ParticleContainer[] {
  const units = world.query(Position, Sprite, Unit);
  const packUnits = pack(units, {}, (_, p, { image, team }, { target, wait, reload, speed }) => {
    'use kernel';
    const livery = world.has(entityId(), Selected) ? SELECTED_LIVERY : team;
    const picture = 2 * image + (wait > reload - SWING ? 1 : 0);
    const goal = world.get(target ?? world.get(entityId(), Order)?.flag, Position);
    const scale = image === TOWER ? 1.6 * SCALE : SCALE;
    const facesRight = goal && speed > 0 ? goal.x > p.x : team === RED;
    const sway = speed * Math.sin(5 * (p.x + p.y));
    const values = [p.x, p.y, livery, picture, sway, facesRight ? scale : -scale, scale];
    return { values, where: isSeenBy(RED, p), sortBy: p.y };
  });

  const shots = world.query(Position, Velocity, Sprite, Shot);
  const packShots = pack(shots, {}, (_, p, v, { team }, { kind, wait }) => {
    'use kernel';
    // A shot flies straight, but is shown on an arc.
    const left = wait / FLIGHT;
    const { picture, rise, scale } = kind === CATAPULT ? BOULDER_LOOK : ARROW_LOOK;
    const height = 0.4 + rise * left * (1 - left);
    const angle = Math.atan2(v.y * FLIGHT + rise * (1 - 2 * left), v.x * FLIGHT);
    return { values: [p.x, p.y - height, team, picture, angle, scale, scale], where: isSeenBy(RED, p) };
  });

  const textures = paintTextures();
  return [layerOf(units, packUnits, textures, 0.8), layerOf(shots, packShots, textures, 0.5)];
}
