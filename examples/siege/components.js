// All of Siege's state.
import { defineComponent, f32, i32, ref, u8 } from 'entity-wasm';
import { FLIGHT } from './rules.js';

export const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
export const Velocity = defineComponent('Velocity', { x: f32(0), y: f32(0) });
export const Unit = defineComponent('Unit', {
  kind: u8(0),
  wait: f32(0),
  target: ref(),
  // These are its kind's. A field is quicker to read than a table.
  speed: f32(0),
  range: f32(0),
  reload: f32(0),
  splash: f32(0),
});
export const Health = defineComponent('Health', { hp: f32(0), armour: u8(0) });
export const Tower = defineComponent('Tower', { training: f32(0), nextSerial: i32(0) });
export const Shot = defineComponent('Shot', { kind: u8(0), wait: f32(FLIGHT) });
export const Sprite = defineComponent('Sprite', { image: u8(0), team: u8(0) });
/** A shot has the number of the unit that fired it. */
export const Serial = defineComponent('Serial', { serial: i32(0) });
export const TEAMS = ['Red', 'Blue'].map((name) => defineComponent(name, {}));
/** A place that units have been sent to. They hold the ground within its radius. */
export const Flag = defineComponent('Flag', { radius: f32(0) });
/** A unit without this marches on the enemy's towers. */
export const Order = defineComponent('Order', { flag: ref() });
export const Score = defineComponent('Score', { kills: 0 });

/** What a load needs. */
export const components = [Position, Velocity, Unit, Health, Tower, Shot, Sprite, Serial, ...TEAMS, Flag, Order, Score];
