// Paints the ground and the walls, once.
import { CanvasSource, Sprite, Texture } from 'pixi.js';
import { chance } from './random.js';
import { CAMP } from './rules.js';
import type { Siege } from './simulation.js';

const PIXELS_PER_TILE = 10;
const GRASS = ['#4f7a3a', '#55813d', '#5c8840', '#658e44'];
const EARTH = ['#77844a', '#86804f', '#8f8055', '#978659'];
const TUFTS = ['#426b33', '#426b33', '#7aa150', '#7aa150', '#7aa150', '#e6dfa6'];

export function paintTerrain({ size, walls, camps }: Siege): Sprite {
  const canvas = new OffscreenCanvas(size * PIXELS_PER_TILE, size * PIXELS_PER_TILE);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.scale(PIXELS_PER_TILE, PIXELS_PER_TILE);
  function fill(colour: string, x: number, y: number, width: number, height: number): void {
    pen.fillStyle = colour;
    pen.fillRect(x, y, width, height);
  }
  const pick = (colours: string[], share: number) => colours[Math.floor(share * colours.length)];

  // The grass is trodden away at the front, by the towers and in the camps.
  for (let y = 0; y < size; y += 0.5) {
    for (let x = 0; x < size; x += 0.5) {
      const roll = chance(2 * x, 2 * y);
      const swell = Math.sin(x / 4 + 2 * Math.sin(y / 7)) * Math.sin(y / 3 + 2 * Math.sin(x / 9));
      const toCamps = camps.map((camp) => Math.hypot(x - camp.x, y - camp.y) - CAMP.radius);
      const toEarth = Math.min(Math.abs(x - size / 2) - 7, x - 7, size - x - 7, ...toCamps) + 1.5 * swell + roll;
      const colour =
        toEarth < 1
          ? pick(EARTH, Math.min((1 - toEarth) / 4, 0.6 + 0.39 * roll))
          : pick(GRASS, 0.35 + 0.3 * swell + 0.3 * roll);
      fill(colour, x, y, 0.5, 0.5);
      if (toEarth > 0 && roll < 0.06) fill(pick(TUFTS, chance(2 * y, 2 * x)), x + 0.2, y + 0.1, 0.1, 0.2);
    }
  }

  const stones = [...walls.keys()].filter((tile) => walls[tile]).map((tile) => [tile % size, Math.floor(tile / size)]);
  for (const [x, y] of stones) fill('#14200f55', x + 0.3, y + 0.3, 1, 1);
  for (const [x, y] of stones) fill('#2b2c33', x - 0.1, y - 0.5, 1.2, 1.6);
  for (const [x, y] of stones) {
    fill('#6b6d76', x, y + 0.5, 1, 0.5);
    fill('#50525c', x, y + 0.7, 1, 0.1);
    fill(pick(['#aeada6', '#b9b8af', '#a3a39e'], chance(x, y)), x, y - 0.4, 1, 1);
    fill('#8a8a88', x, y + 0.5, 1, 0.1);
    for (const side of [0, 0.7]) fill('#dcdbd0', x + side, y - 0.3, 0.3, 0.4);
  }

  const source = new CanvasSource({ resource: canvas, magFilter: 'nearest' });
  return new Sprite({ texture: new Texture({ source }), width: size, height: size });
}
