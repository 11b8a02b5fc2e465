// Which part of the map is on the screen.
import type { Point } from './map.js';

/** The most pixels to a tile. */
const NEAREST = 48;

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export class Camera {
  /** The place on the map that is in the middle of the screen. */
  x: number;
  y: number;
  /** Pixels to a tile. */
  zoom = clamp(innerWidth / 68, 10, 24);

  constructor(private readonly size: number) {
    this.x = this.y = size / 2;
  }

  toMap({ x, y }: Point): Point {
    return { x: this.x + (x - innerWidth / 2) / this.zoom, y: this.y + (y - innerHeight / 2) / this.zoom };
  }

  /** Zooms by a factor, and brings what was at one point of the screen to another. */
  move(from: Point, to: Point, factor = 1): void {
    const held = this.toMap(from);
    this.zoom = clamp(this.zoom * factor, Math.min(innerWidth, innerHeight) / this.size, NEAREST);
    const now = this.toMap(to);
    this.x = clamp(this.x + held.x - now.x, 0, this.size);
    this.y = clamp(this.y + held.y - now.y, 0, this.size);
  }
}
