// npm run bench:memory: the wasm bytes that some worlds use.
import { defineComponent, f32, World } from 'entity-wasm';

const movers = new World();
movers.spawnMany(1e6, ...['Position', 'Velocity'].map((name) => defineComponent(name, { x: f32(), y: f32() })));
console.log(`1,000,000 entities with four f32 fields: ${(movers.stats().usedBytes / 1e6).toFixed(1)} bytes each`);

const mixed = new World();
const tags = Array.from({ length: 14 }, (_, i) => defineComponent(`Tag${i}`, {}));
for (let i = 0; i < 2 ** 14; i++) mixed.spawnObject(`type ${i}`, {}, ...tags.filter((_, bit) => (i >> bit) & 1));
console.log(`16,384 entities, each with its own type and mix of 14 tags: ${mixed.stats().usedBytes} bytes`);
console.log(`an empty world: ${new World().stats().usedBytes} bytes`);
