// What a test does with the page of any example, once `npm start` serves it.
import assert from 'node:assert/strict';

export const PHONES = [
  { width: 375, height: 553 },
  { width: 667, height: 300 },
];

/** Runs in the page. WebGL in software takes most of a test's time, so this skips it in frames that nobody looks at. */
function paintOnDemand() {
  let isLooking = false;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of ['clear', 'drawElements', 'drawElementsInstanced'].filter((name) => name in prototype)) {
      const paint = prototype[name];
      prototype[name] = function (...args) {
        if (isLooking) paint.apply(this, args);
      };
    }
  }
  /** Gives the pixels of the next frame. It reads them in that frame, since the browser then clears the canvas. */
  globalThis.look = async () => {
    isLooking = true;
    await new Promise(requestAnimationFrame);
    isLooking = false;
    const view = document.getElementById('view');
    const copy = new OffscreenCanvas(view.width, view.height).getContext('2d', { willReadFrequently: true });
    copy.drawImage(view, 0, 0);
    return copy.getImageData(0, 0, view.width, view.height).data;
  };
}

/** Opens an empty tab on a phone. Whatever a page there throws or logs as an error is added to `errors`. */
export async function openPhone(browser, errors, viewport = PHONES[0]) {
  const page = await browser.newPage({ viewport, hasTouch: true, isMobile: true });
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.addInitScript(paintOnDemand);
  return page;
}

/**
 * Returns a function that sends the page one touch event: `Start` or `Move` with the points that are down,
 * `End` with those that lift (or none, for all), or `Cancel`.
 */
export async function fingerOn(page) {
  const device = await page.context().newCDPSession(page);
  return (phase, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type: `touch${phase}`, touchPoints });
}

/** Taps an element while the finger `first`, whose id is 0, stays down. */
export async function tapWithSecondFinger(finger, first, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const second = { x: x + width / 2, y: y + height / 2, id: 1 };
  await finger('Start', first, second);
  await finger('End', second);
}

/** A quick drag across the middle. Unless the page prevents it, Chromium swallows the tap that follows. */
export async function flick(page) {
  const finger = await fingerOn(page);
  await finger('Start', { x: 320, y: 200 });
  for (const x of [270, 220, 170]) await finger('Move', { x, y: 200 });
  await finger('End');
}

/** Sends a key event that Playwright's US keyboard cannot make. Returns whether the browser may still act on it. */
export function sendKey(page, type, init) {
  const send = ([type, init]) =>
    document.body.dispatchEvent(new KeyboardEvent(type, { bubbles: true, cancelable: true, ...init }));
  return page.evaluate(send, [type, init]);
}

/** Runs in the page. */
function measureLayout(panels) {
  const { width, height, scale } = visualViewport;
  const boxes = [...document.querySelectorAll(panels)].map((panel) => panel.getBoundingClientRect());
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const middle = new DOMRect(width / 2 - 50, height / 2 - 50, 100, 100);
  const texts = [...document.querySelectorAll('body *')].filter((each) => each.checkVisibility() && each.textContent);
  return {
    smallestText: scale * Math.min(...texts.map((text) => Number.parseFloat(getComputedStyle(text).fontSize))),
    covered: boxes.reduce((sum, box) => sum + box.width * box.height, 0) / (width * height),
    outside: boxes.filter((box) => box.left < 0 || box.top < 0 || box.right > width || box.bottom > height).length,
    inTheWay: boxes.filter((box) => [middle, ...boxes].some((other) => overlap(box, other))).length,
  };
}

/** At each size of phone, text is readable, and the `panels` keep off each other, the middle and most of the field. */
export async function assertFitsPhones(page, panels) {
  const before = page.viewportSize();
  for (const size of [...PHONES.filter(({ width }) => width !== before.width), before]) {
    await page.setViewportSize(size);
    await page.waitForFunction(`innerWidth === ${size.width} && innerHeight === ${size.height}`);
    const layout = await page.evaluate(measureLayout, panels);
    const { smallestText, covered, outside, inTheWay } = layout;
    assert.ok(smallestText >= 13 && covered > 0 && covered < 0.18 && !outside && !inTheWay, JSON.stringify(layout));
  }
}

export async function assertAllNamed(page) {
  const named = page.getByRole('img', { name: /\w/ });
  const controls = ['button', 'slider'].map((role) => page.getByRole(role, { name: /\w/ }));
  const counts = await Promise.all([named, ...controls].map((locator) => locator.count()));
  assert.deepEqual(counts, await Promise.all(['canvas', 'button', 'input'].map((tag) => page.locator(tag).count())));
}

/**
 * Stands in for a screen of `hz` frames a second, for `seconds` of the page's time.
 * Returns the value of the expression `probe` before and after.
 */
export function playAt(page, hz, seconds, probe) {
  async function play(hz, seconds, probe) {
    const realFrame = requestAnimationFrame;
    const waiting = [];
    globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
    await new Promise((resolve) => realFrame(resolve));
    const start = performance.now();
    const seen = [];
    for (let frame = 0; frame <= hz * seconds; frame++) {
      performance.now = () => start + (1000 * frame) / hz;
      for (const callback of waiting.splice(0)) callback(performance.now());
      seen.push(probe());
    }
    delete performance.now;
    globalThis.requestAnimationFrame = realFrame;
    for (const callback of waiting) realFrame(callback);
    return [seen[0], seen.at(-1)];
  }
  return page.evaluate(`(${play})(${hz}, ${seconds}, () => ${probe})`);
}

/** Takes the WebGL context away and gives it back. The page must say so in between, and only then. */
export async function loseAndRestoreContext(page) {
  const extension = await page.evaluateHandle("view.getContext('webgl2').getExtension('WEBGL_lose_context')");
  const message = page.getByRole('alert').getByText(/^The picture was lost/);
  await extension.evaluate((it) => it.loseContext());
  await message.waitFor();
  await extension.evaluate((it) => it.restoreContext());
  await message.waitFor({ state: 'detached' });
}

/** Opens the page in a browser that `script` has taken something from, and waits for it to say `message`. */
export async function assertExplains(browser, url, script, message) {
  const page = await openPhone(browser, []);
  await page.addInitScript(script);
  await page.goto(url);
  await page.getByText(message).waitFor();
  assert.equal(await page.getByRole('button').count(), 0);
  await page.close();
}
