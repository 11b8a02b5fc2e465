import { createRequire } from 'node:module';
import { defineComponent, World } from 'entity-wasm';
import { useQuery } from 'entity-wasm/react';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';

const { useComponent } = createRequire(import.meta.url)('entity-wasm/react');
const Health = defineComponent('Health', { hp: 7 });
const world = new World();
world.spawn(Health);

function Hud() {
  const [id] = useQuery(world.query(Health));
  return createElement('p', null, `${id} has ${useComponent(world, id, Health).hp}`);
}

console.log(renderToString(createElement(Hud)));
