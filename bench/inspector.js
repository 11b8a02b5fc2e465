// npm run bench:inspector: how much of each frame the inspector takes in Chromium, over a million entities.
import { bundle, launchChromium, resultOfScript } from '../scripts/lib/browser.js';
import { compileIfStale } from '../scripts/lib/setup.js';

/** This runs in the page. An entity is replaced in each frame, so that nothing which the panel has counted stays valid. */
async function measure({ defineComponent, f32, ref, World }, inspect, scene) {
  const [ENTITIES, WARM_UP_FRAMES, FRAMES] = [1e6, 120, 600];
  const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
  const Item = defineComponent('Item', { owner: ref({ onDead: 'clear' }), target: ref() });
  const world = new World();
  const first = world.spawn(Position);
  const spawners = {
    components: () => world.spawn(Position),
    objects: (i) => world.spawnObject(`type ${i % 10}`, { name: 'rock' }),
    family: () => world.setParent(world.spawn(Position, Item.with({ owner: first, target: first })), first),
  };
  for (let i = 1; i < ENTITIES; i++) spawners[scene](i);

  const nextFrame = requestAnimationFrame.bind(globalThis);
  const times = [];
  globalThis.requestAnimationFrame = (callback) =>
    nextFrame(() => {
      const start = performance.now();
      callback();
      // This makes the browser lay out the panel now, so that the layout is timed too.
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
    });
  inspect(world);
  const panel = document.querySelector('entity-wasm-inspector').shadowRoot;
  for (let frame = 0; frame < WARM_UP_FRAMES + FRAMES; frame++) {
    await new Promise(nextFrame);
    world.get(first, Position).x = frame;
    world.destroy(frame + 2);
    spawners[scene](frame);
    if (frame !== WARM_UP_FRAMES / 2) continue;
    if (scene === 'family') panel.querySelector('.filters button').click();
    panel.querySelector('.row .arrow').click();
  }
  const sorted = times.slice(-FRAMES).sort((a, b) => a - b);
  return [sorted.reduce((sum, time) => sum + time) / FRAMES, sorted[0.99 * FRAMES], sorted.at(-1)];
}

const SCENES = {
  components: 'With one component',
  objects: 'With objects of ten types',
  family: 'All children of the chosen entity, with two refs to it, in the tree',
};

compileIfStale();
const browser = await launchChromium();
console.log('| A million entities | Mean | 99th percentile | Longest |\n| --- | --- | --- | --- |');
for (const [scene, label] of Object.entries(SCENES)) {
  const script = bundle(`
    import * as api from 'entity-wasm';
    import { inspect } from 'entity-wasm/inspector';
    globalThis.result = (${measure})(api, inspect, '${scene}');`);
  const times = await resultOfScript(browser, script);
  console.log(`| ${label} | ${times.map((time) => `${time.toFixed(1)} ms`).join(' | ')} |`);
}
await browser.close();
