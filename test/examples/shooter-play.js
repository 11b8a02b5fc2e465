// The shooter's checks of playing, rewinding, settings, figures and graphics.
import assert from 'node:assert/strict';

export const playChecks = {
  async "on the browser's own frames, it plays itself, flies and rewinds"(open) {
    const { page, state } = await open({ width: 320, height: 300, realFrames: true });
    const until = (condition) => page.waitForFunction(`((s) => ${condition})(gameState())`);
    await until('s.time > 0.5 && s.bullets > 0 && s.turrets > 0 && s.missiles > 0');
    assert.match(await page.textContent('#status'), /Playing itself/);
    await page.keyboard.down('ArrowUp');
    await until('s.shipY < 600');
    await page.keyboard.press('p');
    const { time } = await state();
    await page.keyboard.down('r');
    await until(`s.paused && s.time < ${time - 0.3}`);
  },

  async 'a rewind shows each scene as it was, whichever way the switch is and was'(open) {
    const { page, run, hold, scene, status } = await open({ bullets: 6000 });
    await page.evaluate('globalThis.scenes = new Map()');
    const play = () => page.evaluate('runFrames(2, 20, () => scenes.set(gameState().time, scene()))');
    await play();
    await page.check('#plain');
    await play();
    await play();
    // The first two end where the Map had the bullets, and the last two where the world had them.
    for (const inMap of [true, false, true, false]) {
      await page.setChecked('#plain', inMap);
      const before = await page.evaluate('gameState().time');
      const { time, bullets, entities } = await hold('r', 0.7);
      assert.ok(time < before - 1 && bullets > 0);
      assert.equal(await scene(), await page.evaluate(`scenes.get(${time})`));
      assert.equal(entities > bullets, !inMap);
    }
    await hold('r', 1);
    assert.match(await status(), /^No further back/);
    assert.ok((await run(1)).time > 0.9);
  },

  async 'a second of rewinding goes back two seconds at 30, 60 and 144 Hz'(open) {
    const { run, hold } = await open({ bullets: 0 });
    for (const hertz of [30, 60, 144]) {
      const span = (await run(2.5, hertz)).time - (await hold('r', 1, hertz)).time;
      assert.ok(Math.abs(span - 2) < 0.1, `${span} s at ${hertz} Hz`);
    }
  },

  async 'a pause holds the scene still, and lasts through a rewind and a change of the switch'(open) {
    const { page, run, hold, press, scene } = await open();
    await run(2);
    assert.equal(await press('p'), 'Paused');
    const { time } = await hold('r', 0.2);
    const still = await scene();
    for (const inMap of [true, false]) {
      await page.setChecked('#plain', inMap);
      const after = await run(0.5);
      assert.deepEqual([after.paused, after.time, await scene()], [true, time, still]);
    }
    await press('p');
    assert.ok((await run(0.5)).time > time);
  },

  async 'at 200,000 bullets a rewind goes back ten seconds in bounded memory, and counts them down'(open) {
    const { page, run, status } = await open({ bullets: 200_000 });
    // A snapshot that is not reused is new memory.
    await page.evaluate(() => {
      const capture = game.capture.bind(game);
      globalThis.fresh = 0;
      game.capture = (reuse) => {
        if (!reuse) fresh++;
        return capture(reuse);
      };
    });
    await run(7);
    const before = await page.evaluate('fresh');
    const { time } = await run(5);
    assert.ok((await page.evaluate('fresh')) <= before + 2);

    await page.keyboard.down('r');
    const recent = await run(0.25);
    assert.ok(Math.abs(time - recent.time - 0.5) < 0.2, 'the recent past is kept in small steps');
    await run(2.25);
    assert.match(await status(), /^Rewinding.* [4-6] s/);
    const oldest = await run(4);
    assert.match(await status(), /^No further back.* 10 /);
    assert.ok(time - oldest.time > 9.9 && time - oldest.time < 11.5, `back by ${time - oldest.time} s`);
  },

  async 'losing the ship is announced with its cost, until a rewind undoes it'(open) {
    const { page, run, hold, status } = await open({ bullets: 0 });
    while ((await run(1)).score === 0);
    // This many bullets on the ship are more than its shield can take.
    const { score } = await page.evaluate(() => {
      const { shipX: x, shipY: y } = gameState();
      game.store.adopt(new Array(500).fill({ x, y, vx: 0, vy: 0, left: 1, curl: 0, hue: 0 }));
      return gameState();
    });
    assert.equal((await run()).score, score / 2);
    assert.match(await status(), /lost.*score is halved/);
    await hold('r', 0.2);
    await run();
    assert.match(await status(), /Playing itself/);
    assert.match(await page.innerText('header'), /^Score\s+[\d,]+\s+Shield\s/);
  },

  async 'from 200,000 bullets the slider settles at 6,000 without a dip'(open) {
    const { page, run, setBullets } = await open({ bullets: 200_000 });
    const full = await run(5.5);
    assert.ok(full.bullets > 150_000 && full.entities > full.bullets, `${full.bullets} bullets`);
    await setBullets(6000);
    const counts = await page.evaluate(
      '{ const counts = []; runFrames(12, 20, () => counts.push(game.store.count)); counts; }',
    );
    const [least, last] = [Math.min(...counts), counts.at(-1)];
    assert.ok(least > 5400 && last < 6300, `down to ${least}, and then ${last}`);
  },

  async 'after Back, the game runs as the controls say'(open) {
    const { page, run } = await open();
    await page.check('#plain');
    await page.fill('#bullets', '2000');
    // Chromium records the controls a second after a change, or as the page unloads, and a prompt Back can overtake
    // both. This records them at once.
    await page.evaluate('history.replaceState(null, "")');
    await page.goto('about:blank');
    await page.goBack();
    await page.waitForFunction('document.getElementById("plain").checked', null, { polling: 20 });
    const { bullets, entities } = await run(3);
    assert.deepEqual([await page.textContent('#wanted'), await page.evaluate('game.wantedBullets')], ['2,000', 2000]);
    assert.ok(bullets > entities, 'the bullets are in the Map');
  },

  async 'without WebGL 2, the page says so'(open) {
    const before = () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (type) {
        return type === 'webgl2' ? null : getContext.call(this, type);
      };
    };
    const { page } = await open({ before });
    assert.match(await page.getByRole('alert').innerText(), /^This game needs WebGL 2/);
  },

  async 'while the context is lost the game says so and waits, and then it draws again'(open) {
    const { page, run } = await open();
    const { time } = await run(1);
    const change = (method, event) =>
      page.evaluate(
        async ([method, event]) => {
          const canvas = document.getElementById('view');
          globalThis.loser ??= canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
          const happened = new Promise((resolve) => canvas.addEventListener(event, resolve));
          loser[method]();
          await happened;
        },
        [method, event],
      );
    await change('loseContext', 'webglcontextlost');
    assert.equal((await run(1)).time, time);
    assert.match(await page.getByRole('alert').innerText(), /graphics were lost/);

    await change('restoreContext', 'webglcontextrestored');
    const brightPixels = await page.evaluate(() => {
      runFrames(0.5);
      const gl = document.getElementById('view').getContext('webgl2');
      const pixels = new Uint8Array(4 * gl.canvas.width * gl.canvas.height);
      gl.readPixels(0, 0, gl.canvas.width, gl.canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return pixels.filter((value, i) => i % 4 === 1 && value > 128).length;
    });
    assert.ok(brightPixels > 50, `${brightPixels} bright pixels`);
    assert.ok((await run()).time > time && (await page.isHidden('#fault')));
  },

  async 'an error in a frame is reported to the player'(open) {
    const { page } = await open();
    await page.evaluate('game.step = () => { throw new Error("a bug"); }; 0');
    await assert.rejects(page.evaluate('runFrames(0)'), /a bug/);
    assert.match(await page.getByRole('alert').innerText(), /has stopped/);
  },
};
