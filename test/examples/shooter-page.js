// A page of the shooter whose frames come only when a check asks for them.
import assert from 'node:assert/strict';

/** Runs in the page, before the game. */
function takeOverFrames() {
  let [now, waiting, isLast, sprites] = [0, [], true, []];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);

  // Drawing in software is slow, so only the last frame of a run is drawn, and only if it is small.
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ['bufferData', 'drawArraysInstanced']) {
    const real = gl[name];
    gl[name] = function (...args) {
      if (name === 'bufferData') sprites = args[1];
      if (isLast && sprites.length < 20_000) real.apply(this, args);
    };
  }

  /** A digest of where the latest frame's sprites are, in any order. */
  globalThis.scene = () => sprites.reduce((sum, value, i) => sum + (i % 7 < 2 ? Math.round(value * 16) : 0), 0);

  globalThis.runFrames = (seconds, hertz = 20, afterEach = () => {}) => {
    for (let left = Math.max(1, Math.round(seconds * hertz)); left > 0; left--) {
      now += 1000 / hertz;
      isLast = left === 1;
      for (const callback of waiting.splice(0)) callback(now);
      afterEach();
    }
  };
}

function driverOf(page) {
  const state = () => page.evaluate('gameState()');
  /** Runs the frames of this many seconds, or a single one, and returns the state after them. */
  const run = (seconds = 0, hertz = 20) => page.evaluate(`runFrames(${seconds}, ${hertz}), gameState()`);
  return {
    page,
    state,
    run,
    /** Runs frames until the expression is true in the page. */
    until: (condition) => page.waitForFunction(`runFrames(0), ${condition}`, null, { polling: 20 }),
    scene: () => page.evaluate('scene()'),
    status: () => page.textContent('#status'),
    async hold(key, seconds, hertz) {
      await page.keyboard.down(key);
      const after = await run(seconds, hertz);
      await page.keyboard.up(key);
      return after;
    },
    /** Returns the status line after the key. */
    async press(key) {
      await page.keyboard.press(key);
      await run();
      return page.textContent('#status');
    },
    /** Leaves the focus where it is. */
    setBullets: (count) =>
      page.$eval(
        '#bullets',
        (slider, value) => {
          slider.value = value;
          slider.dispatchEvent(new Event('input', { bubbles: true }));
        },
        count,
      ),
    async reload() {
      await page.reload();
      await run();
    },
  };
}

/** Gives `check` a function that opens the game as a new visitor, and fails if any of its pages reports an error. */
export async function visit(browser, url, check) {
  const [contexts, errors] = [[], []];
  async function open({ width = 480, height = 560, touch = false, bullets = 1000, realFrames = false, before } = {}) {
    const context = await browser.newContext({
      viewport: { width, height },
      hasTouch: touch,
      isMobile: touch,
      locale: 'en-US',
    });
    contexts.push(context);
    context.setDefaultTimeout(120_000);
    const page = await context.newPage();
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    if (!realFrames) await page.addInitScript(takeOverFrames);
    if (before) await page.addInitScript(before);
    await page.goto(url);
    const driver = { ...driverOf(page), errors };
    await driver.setBullets(bullets);
    if (!realFrames) await driver.run();
    return driver;
  }
  try {
    await check(open);
    assert.deepEqual(errors, []);
  } finally {
    await Promise.all(contexts.map((context) => context.close()));
  }
}
