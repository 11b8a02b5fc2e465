// Runs the very recipe of docs/drawing.md.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { load, save, World } from 'entity-wasm';
import { transformSync } from 'esbuild';
import { seeded } from '../../bench/random.js';
import { ROOT } from '../../scripts/lib/programs.js';

async function importRecipe() {
  const blocks = [...readFileSync(join(ROOT, 'docs/drawing.md'), 'utf8').matchAll(/^```ts\n(.*?)^```/gms)];
  const [, recipe] = blocks.find(([, code]) => code.includes('function keepSprites'));
  const source = `
    import { anyOf, defineComponent, f32 } from 'entity-wasm';
    import { watch } from 'entity-wasm/watch';
    const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
    ${recipe}
    export { keepSprites, Look, Position };`;
  const file = join(ROOT, 'build', 'sprites-recipe.js');
  mkdirSync(join(ROOT, 'build'), { recursive: true });
  writeFileSync(file, transformSync(source, { loader: 'ts' }).code);
  return import(pathToFileURL(file));
}

test('the sprites of the recipe have no ghost, no leak and no wrong kind after 1,000 random rollbacks', async () => {
  const { keepSprites, Look, Position } = await importRecipe();
  const world = new World();
  const below = seeded(7);
  const stage = new Set();
  const sync = keepSprites(world, (kind) => {
    const sprite = {
      kind,
      moveTo: (x, y) => Object.assign(sprite, { x, y }),
      destroy: () => assert.ok(stage.delete(sprite)),
    };
    stage.add(sprite);
    return sprite;
  });
  const look = () => Look.with({ kind: ['rock', 'ship', 'coin'][below(3)] });
  const place = () => Position.with({ x: below(3), y: below(3) });
  const edits = [
    (id) => world.add(id, look()),
    (id) => world.add(id, place()),
    (id) => world.remove(id, [Look, Position][below(2)]),
    (id) => (below(2) ? world.disable(id) : world.enable(id)),
    (id) => world.destroy(id),
  ];
  const text = ({ kind, x, y }) => `${kind} ${x} ${y}`;
  const history = [];
  let most = 0;
  for (let rollbacks = 0; rollbacks < 1000; ) {
    history.push(world.snapshot(history.length > 8 ? history.shift() : undefined));
    for (let i = below(3); i > 0; i--) world.spawn(look(), place());
    for (const id of world.entities()) if (below(12) === 0) edits[below(edits.length)](id);
    if (below(50) === 0) load(world, save(world));
    if (below(3) === 0) {
      world.restore(history.splice(below(history.length))[0]);
      rollbacks++;
    }
    // A game replays several frames before it draws again.
    if (below(2)) continue;
    sync();
    const wanted = [...world.query(Look, Position)].map((id) =>
      text({ ...world.read(id, Look), ...world.read(id, Position) }),
    );
    assert.deepEqual([...stage].map(text).sort(), wanted.sort());
    most = Math.max(most, stage.size);
  }
  assert.ok(most > 10, `${most}`);
  world.clear();
  sync();
  assert.equal(stage.size, 0);
});
