// Plays the game that `npm start` serves. That command recompiles dist/, so no other test may run beside this.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium } from '../../scripts/lib/browser.js';
import { nodePath } from '../../scripts/lib/toolchains.js';
import { start } from './start.js';

test('served by Node 20.9, the shooter plays, pauses, rewinds, saves, reloads and loads', async (t) => {
  const url = await start(t, nodePath('old'));
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 640, height: 420 } });
  page.setDefaultTimeout(180_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const state = () => page.evaluate('gameState()');
  const until = (condition) => page.waitForFunction(`globalThis.gameState && ((s) => ${condition})(gameState())`);
  const frames = () =>
    page.evaluate(async () => {
      for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
    });
  const hold = async (key, condition) => {
    await page.keyboard.down(key);
    await until(condition);
    await page.keyboard.up(key);
  };

  await page.goto(url);
  await until('s.score > 0 && s.bullets > 1000 && s.turrets > 0 && s.missiles > 0');
  assert.match(await page.textContent('#status'), /Playing itself/);
  await hold('ArrowLeft', 's.shipX === 30');

  await page.keyboard.press('p');
  const paused = await state();
  await frames();
  assert.deepEqual([paused.paused, await state()], [true, paused]);

  await hold('r', `s.time < ${paused.time - 0.5}`);
  const rewound = await state();
  assert.ok(rewound.paused && rewound.checksum !== paused.checksum);
  await page.keyboard.press('s');
  assert.deepEqual(await state(), rewound);

  await page.reload();
  await until('s.time > 0 && !s.paused');
  await page.keyboard.press('l');
  assert.deepEqual(await state(), rewound);

  await page.check('#plain');
  const moved = await state();
  assert.deepEqual([moved.bullets, moved.entities], [rewound.bullets, rewound.entities - rewound.bullets]);
  await page.keyboard.press('p');
  await until(`s.time > ${rewound.time + 0.3}`);
  await page.uncheck('#plain');

  // Drawing this many in software is slow, so the game is stepped between frames.
  await page.fill('#bullets', '200000');
  const full = await page.evaluate(
    '{ for (let i = 0; i < 420; i++) game.step(1 / 60); game.paused = true; gameState(); }',
  );
  assert.ok(full.bullets > 150_000 && full.entities > full.bullets, `${full.bullets} bullets`);
  await page.keyboard.press('s');
  assert.deepEqual(
    [
      await state(),
      await page.evaluate('JSON.parse(localStorage.getItem(localStorage.key(0))).entities.length > 8000'),
    ],
    [full, true],
  );
  assert.deepEqual(errors, []);
});
