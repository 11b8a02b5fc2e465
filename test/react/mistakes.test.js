import assert from 'node:assert/strict';
import { World } from 'entity-wasm';
import { useComponent, useQuery, useResource } from 'entity-wasm/react';
import { Health, refusesEach } from '../support/helpers.js';
import { Boundary, pageTest, React, renderToString } from '../support/react/page.js';

pageTest('a wrong argument throws an error that names the hook and what it wants', () => {
  const world = new World();
  const id = world.spawn(Health);
  refusesEach(
    (Hud) => renderToString(React.createElement(Hud)),
    [
      [() => useQuery(), /useQuery.*query.*undefined/],
      [() => useQuery(Health), /useQuery.*query.*component/],
      [() => useQuery(world, Health), /useQuery.*world\.query/],
      [() => useComponent(world, [id], Health), /useComponent.*array.*useQuery/],
      [() => useComponent(world, id, Health, String, []), /useComponent.*array/],
      [() => useResource(world, Health, String, []), /useResource.*array/],
      [() => useComponent(id, Health), /useComponent.*World.*\b1\b/],
      [() => useComponent(world, Health), /useComponent.*component.*undefined/],
      [() => useComponent(world, null, 'Health'), /useComponent.*component.*"Health"/],
      [() => useComponent(world, id, Health.with({})), /useComponent.*Health/],
      [() => useComponent(world, id, Health, 'hp'), /useComponent.*function.*"hp"/],
      [() => useResource(Health), /useResource.*World.*component/],
      [() => useResource(world, id, Health), /useResource.*component.*\b1\b/],
      [() => useResource(world, Health, null), /useResource.*function.*null/],
    ],
  );
});

/** `makeNegative` sets the resource's hp to -1, and checks that a hook with no selector shows that. */
function testFailingSelector(name, makeNegative) {
  pageTest(name, (page) => {
    const world = new World();
    world.setResource(Health);
    const Hud = () =>
      useResource(world, Health, ({ hp }) => {
        if (hp < 0) throw new Error('no bar for that');
        return hp;
      });
    const { container } = page.render(React.createElement(Boundary, null, React.createElement(Hud)));
    makeNegative(page, world, page.mount(useResource, world, Health));
    assert.equal(container.textContent, 'no bar for that');
    // React logs the errors that a boundary catches.
    console.error.mock.resetCalls();
  });
}

testFailingSelector("a selector's error in a later frame reaches the error boundary alone", (page, world, other) => {
  world.getResource(Health).hp = -1;
  page.assertShows(other, { hp: -1 });
});

testFailingSelector("a selector's error does not reach the call that wrote", (page, world, other) => {
  page.assertHears(other, () => world.setResource(Health.with({ hp: -1 })), { hp: -1 });
});
