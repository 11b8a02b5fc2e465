// The components of test/fixtures/save-v1.json, save-v2.json and save-v3.json.
import { defineComponent, f32, i8, i16, i32, ref, u8, u16, u32 } from 'entity-wasm';

export const Numbers = defineComponent('Numbers', {
  f: f32(),
  d: 0,
  a: i8(),
  b: u8(),
  c: i16(),
  e: u16(),
  g: i32(),
  h: u32(),
  on: false,
});
export const Link = defineComponent('Link', { to: ref() });
export const Bag = defineComponent('Bag', { name: '', any: null, mesh: () => ({ made: true }) });
export const Tag = defineComponent('Étiquette 标签', {});
export const components = [Numbers, Link, Bag, Tag];
