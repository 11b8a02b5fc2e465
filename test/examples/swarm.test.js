import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium } from '../../scripts/lib/browser.js';
import { start } from './start.js';
import {
  assertAllNamed,
  assertExplains,
  assertFitsPhones,
  fingerOn,
  flick,
  loseAndRestoreContext,
  openPhone,
  PHONES,
  playAt,
  tapWithSecondFinger,
} from './start-page.js';

/** Runs in the page. */
async function paintedPixels() {
  const data = await globalThis.look();
  const painted = { boids: 0, predator: 0 };
  for (let i = 0; i < data.length; i += 4) {
    const [red, green, blue] = data.subarray(i, i + 3);
    if (Math.max(green, blue) > red + 40) painted.boids++;
    if (red > 2 * Math.max(green, blue, 50)) painted.predator++;
  }
  return painted;
}

/** Runs in the page. This plays between frames, and then says where things are. */
async function play(seconds) {
  await new Promise(requestAnimationFrame);
  const { boids, predators, input, step } = globalThis.swarm;
  for (let i = 0; i < seconds * 30; i++) step(1 / 30);
  const positions = (query) => {
    const found = [];
    query.each((_, { x, y, z }) => found.push([x, y, z]));
    return found;
  };
  return { boids: positions(boids), predator: positions(predators)[0], size: [input.halfWidth, input.halfHeight] };
}

/** Runs in the page. It waits for a frame that changes the predator's speed. The game and the hooks go first in that. */
async function shownAndTrueSpeed() {
  const speedNow = () => {
    let speed;
    globalThis.swarm.predators.each((_, _p, { x, y, z }) => {
      speed = Math.round(Math.hypot(x, y, z));
    });
    return speed;
  };
  const first = speedNow();
  do await new Promise(requestAnimationFrame);
  while (speedNow() === first);
  return [Number(document.body.textContent.match(/(\d+) m\/s/)[1]), speedNow()];
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
const around = (boids, point, reach) => boids.filter((boid) => distance(boid, point) < reach).length;

test('the swarm', { timeout: 600_000 }, async (t) => {
  const url = await start(t, process.execPath, 'swarm');
  const browser = await launchChromium();
  t.after(() => browser.close());
  const errors = [];
  const page = await openPhone(browser, errors, PHONES[1]);
  const slider = page.getByRole('slider', { name: 'Fish' });

  async function assertCount(count) {
    await slider.waitFor();
    await page.evaluate('new Promise(requestAnimationFrame)');
    const shown = await page.evaluate('[swarm.boids.count, document.getElementById("count").textContent]');
    assert.deepEqual([shown[0], shown[1].replace(/\D/g, '')], [count, String(count)]);
  }
  async function assertDrawn() {
    const painted = await page.evaluate(paintedPixels);
    assert.ok(painted.boids > 500 && painted.predator > 10, JSON.stringify(painted));
  }
  async function assertFollows(x, y) {
    const { width, height } = page.viewportSize();
    // It overshoots before it circles the target, by an amount that depends on the frames before.
    for (let tries = 1; ; tries++) {
      const state = await page.evaluate(play, 2);
      const target = [state.size[0] * ((2 * x) / width - 1), state.size[1] * (1 - (2 * y) / height), 0];
      if (distance(state.predator, target) < 12) return;
      assert.ok(tries < 5, `the predator is at ${state.predator}, not ${target}`);
    }
  }

  await page.goto(url);

  await t.test('has as many boids as the slider says', async () => {
    await assertCount(Number(await slider.inputValue()));
    for (const count of [500, 2000]) {
      await slider.fill(String(count));
      await assertCount(count);
    }
  });

  await t.test('shows how many threads it has, which is one for each core', async () => {
    const count = await page.evaluate('Math.min(navigator.hardwareConcurrency, 8)');
    assert.match(await page.locator('#threads').textContent(), new RegExp(` ${count} thread`));
    assert.equal(page.workers().length, count - 1);
  });

  await t.test('has a slider that settles where a finger leaves it', async () => {
    const { x, y, width, height } = await slider.boundingBox();
    const finger = await fingerOn(page);
    await finger('Start', { x: x + 0.1 * width, y: y + height / 2 });
    for (const part of [0.25, 0.15, -0.1]) await finger('Move', { x: x + part * width, y: y + height / 2 });
    await finger('End');
    await assertCount(500);
    assert.deepEqual([await slider.inputValue(), await slider.boundingBox()], ['500', { x, y, width, height }]);
  });

  await t.test('fits a phone, and names its parts for a screen reader', async () => {
    await assertFitsPhones(page, '#panel, .hint');
    await assertAllNamed(page);
  });

  await t.test('swims as fast at 144 Hz as at 60', async () => {
    // With no predator to fear, a new boid cruises at 13 m/s.
    await page.evaluate('globalThis.predator = swarm.predators.ids()[0]; swarm.world.disable(predator)');
    await page.evaluate('swarm.setCount(0); swarm.setCount(1)');
    const position = '{ let at; swarm.boids.each((_, { x, y, z }) => { at = [x, y, z]; }); return at; }';
    for (const hz of [60, 144]) {
      const speed = 12 * distance(...(await playAt(page, hz, 1 / 12, position)));
      assert.ok(Math.abs(speed - 13) < 0.5, `${speed} m/s at ${hz} Hz`);
    }
    await page.evaluate('swarm.world.enable(predator); swarm.setCount(1000)');
    await assertCount(1000);
    assert.equal(await slider.inputValue(), '1000');
  });

  await t.test('draws the boids and the predator, and says how long a frame takes', async () => {
    await assertDrawn();
    await page.getByText(/Step on \d threads? (?!0\.0)\d+\.\d ms/).waitFor();
  });

  await t.test("shows the predator's speed as it changes", async () => {
    for (const x of [320, 640]) {
      await page.mouse.move(x, 20);
      const [shown, speed] = await page.evaluate(shownAndTrueSpeed);
      assert.equal(shown, speed);
    }
  });

  await t.test('has a predator that follows the mouse', async () => {
    for (const [x, y] of [
      [520, 220],
      [200, 170],
    ]) {
      await page.mouse.move(x, y);
      await assertFollows(x, y);
    }
  });

  await t.test('flees the predator', async () => {
    await page.mouse.move(333, 150);
    await assertFollows(333, 150);
    // The schools may be anywhere by now. New boids are spread evenly, so some begin beside the predator.
    const outward = await page.evaluate(() => {
      const { boids, predators, setCount, step } = globalThis.swarm;
      setCount(0);
      setCount(4000);
      for (let i = 0; i < 12; i++) step(1 / 30);
      const cosines = [];
      predators.each((_, at) => {
        boids.each((_, p, v) => {
          const [x, y, z] = [p.x - at.x, p.y - at.y, p.z - at.z];
          const away = Math.hypot(x, y, z);
          if (away < 18) cosines.push((x * v.x + y * v.y + z * v.z) / away / Math.hypot(v.x, v.y, v.z));
        });
      });
      return cosines.reduce((sum, cosine) => sum + cosine, 0) / cosines.length;
    });
    // It is 1 if all head straight away. With the urge to flee turned off it stays below a half.
    assert.ok(outward > 0.55, `the mean cosine is ${outward}`);
  });

  await t.test('follows a resize, and a touch', async () => {
    await page.setViewportSize({ width: 375, height: 553 });
    await page.waitForFunction('view.width === 375 && view.height === 553');
    await page.touchscreen.tap(290, 120);
    await assertFollows(290, 120);
  });

  await t.test('says that the context is lost, and draws again', async () => {
    await loseAndRestoreContext(page);
    await assertDrawn();
  });

  const inspectButton = page.getByRole('button', { name: 'Inspect', exact: true });
  const inspector = page.getByRole('region', { name: 'Entity inspector' });

  await t.test('opens and closes the inspector with a button that stays in reach', async () => {
    // The last is the narrowest window in which the inspector is at the side.
    for (const size of [...PHONES, { width: 601, height: 400 }]) {
      await page.setViewportSize(size);
      await flick(page);
      for (const pressed of [true, false]) {
        // A tap fails if anything covers the button.
        await inspectButton.tap();
        await inspector.waitFor({ state: pressed ? 'visible' : 'detached' });
        assert.equal(await inspectButton.getAttribute('aria-pressed'), String(pressed));
      }
    }
  });

  await t.test('follows the first finger, while a second touches the water or taps Inspect', async () => {
    await page.setViewportSize(PHONES[0]);
    await page.waitForFunction('view.width === 375');
    const finger = await fingerOn(page);
    const first = { id: 0, x: 100, y: 200 };
    await finger('Start', { ...first, x: 150 });
    await finger('Move', first);
    for (const state of ['visible', 'detached']) {
      await tapWithSecondFinger(finger, first, inspectButton);
      await inspector.waitFor({ state });
    }
    await finger('Start', first, { id: 1, x: 220, y: 300 });
    for (const y of [350, 400, 450]) await finger('Move', first, { id: 1, x: 220, y });
    await assertFollows(first.x, first.y);
    await finger('End');
    assert.equal(await page.evaluate('visualViewport.scale'), 1);
    await page.setViewportSize(PHONES[1]);
  });

  await t.test('loses only the fish that is given a number that is not finite, or is huge', async () => {
    const losses = await page.evaluate(() => {
      const { boids, setCount, step, world } = globalThis.swarm;
      const losses = [];
      for (const path of ['Velocity.x', 'Position.y', 'Boid.fear']) {
        const [name, field] = path.split('.');
        for (const value of [Number.NaN, Infinity, -Infinity, 3e38, 1e19]) {
          setCount(0);
          setCount(4000);
          const [changed, ...others] = boids.ids();
          // It is put beside another, so that it has a neighbour.
          const Position = world.components.getSchemaByName('Position');
          world.set(changed, Position, { ...world.read(others[0], Position), x: world.get(others[0], Position).x + 1 });
          world.set(changed, world.components.getSchemaByName(name), { [field]: value });
          for (let i = 0; i < 3; i++) step(1 / 60);
          let left = 0;
          boids.each((id, { x, y, z }) => {
            if (id !== changed && Math.hypot(x, y, z) < 1000) left++;
          });
          if (left < others.length) losses.push(`${path} = ${value}: ${others.length - left}`);
        }
      }
      return losses;
    });
    assert.deepEqual(losses, []);
  });

  await t.test('goes on when the inspector disables or destroys a boid or the predator', async () => {
    const press = (name) => inspector.getByRole('button', { name, exact: true }).click();
    async function choose(query) {
      const id = await page.evaluate(`swarm.${query}.ids()[0]`);
      await inspector.getByRole('textbox', { name: 'Id', exact: true }).fill(String(id));
      await inspector.getByRole('treeitem', { name: new RegExp(`#${id}(?!\\d)`) }).click();
    }
    async function assertNoPredator() {
      await page.getByText("Predator's speed none").waitFor();
      const [before, after] = [await page.evaluate(play, 0), await page.evaluate(play, 0)];
      assert.notDeepEqual(after.boids, before.boids);
      const painted = await page.evaluate(paintedPixels);
      assert.ok(painted.boids > 500 && painted.predator < 10, JSON.stringify(painted));
    }
    await slider.fill('1000');
    await inspectButton.click();

    await choose('boids');
    await press('Disable');
    await assertCount(999);
    // The boid comes back to a flock that is already as large as the slider allows.
    await slider.fill('20000');
    await press('Enable');
    await assertCount(20_001);
    await press('Destroy');
    await assertCount(20_000);
    await slider.fill('1000');

    await choose('predators');
    await press('Disable');
    await assertNoPredator();
    await press('Enable');
    await page.getByText(/Predator's speed \d+ m\/s/).waitFor();
    await assertDrawn();
    await press('Destroy');
    await assertNoPredator();
  });

  await t.test('agrees with the slider after Back', async () => {
    await page.goto('about:blank');
    await page.goBack();
    await assertCount(Number(await slider.inputValue()));
    assert.equal(await inspectButton.getAttribute('aria-pressed'), String(await inspector.isVisible()));
  });

  await t.test('stays in the water and spread out at the top of the slider', async () => {
    await slider.fill(await slider.getAttribute('max'));
    const { boids, size } = await page.evaluate(play, 6);
    await page.goto('about:blank');
    const inside = ([x, y, z]) => Math.hypot(x / size[0], y / size[1]) < 1.3 && Math.abs(z) < 40;
    assert.ok(boids.length === 20_000 && boids.every(inside));
    const sample = boids.filter((_, i) => i % 200 === 0);
    const neighbours = sample.reduce((sum, boid) => sum + around(boids, boid, 3.4), 0) / sample.length;
    assert.ok(neighbours < 40, `${neighbours} neighbours each`);
  });

  await t.test('says what the browser lacks', async () => {
    await assertExplains(browser, url, 'HTMLCanvasElement.prototype.getContext = () => null', /needs WebGL 2,/);
    await assertExplains(browser, url, 'delete globalThis.WebAssembly', /needs WebAssembly,/);
  });

  assert.deepEqual(errors, []);
});
