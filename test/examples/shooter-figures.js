// The shooter's checks of the table that compares the two ways to keep bullets.
import assert from 'node:assert/strict';
import { PHONES } from './start-page.js';

const comparison = async (page) => {
  const rows = await page.$$eval('table tr', (all) =>
    all.map(({ cells }) => [...cells].map((cell) => cell.textContent)),
  );
  return Object.fromEntries(rows.map(([name, ...cells]) => [name, cells]));
};

/** Runs in the page. The least room between the texts of two cells in a row, in pixels. */
function narrowestGap(rows) {
  const boxOfText = (cell) => {
    const range = new Range();
    range.selectNodeContents(cell);
    return range.getBoundingClientRect();
  };
  const gapsIn = ([name, first, second]) => [first.left - name.right, second.left - first.right];
  return Math.min(...rows.flatMap(({ cells }) => gapsIn([...cells].map(boxOfText))));
}

/** Runs in the page. Each reading of this clock is one tick after the last, so a phase takes one tick. */
function tickingClock() {
  let now = 0;
  globalThis.tick = 1;
  performance.now = () => {
    now += tick;
    return now;
  };
}

export const figureChecks = {
  async 'the comparison has a column for each mode, and says when each was measured'(open) {
    const { page, run, press, hold } = await open({ before: tickingClock });
    await run(9);
    const first = await comparison(page);
    assert.deepEqual(first['Per frame'], ['WebAssembly', 'Map']);
    assert.deepEqual(
      [first.Total, first.Measured],
      [
        ['3.00 ms', '–'],
        ['now', '–'],
      ],
    );

    await page.check('#plain');
    await page.evaluate('tick = 2');
    await run(3);
    const both = await comparison(page);
    for (const phase of ['Moving', 'Recording', 'Drawing']) assert.deepEqual(both[phase], ['1.00 ms', '2.00 ms']);
    assert.deepEqual(both.Measured, ['3 s ago', 'now']);

    await press('p');
    await page.evaluate('tick = 7');
    await run(1);
    await hold('r', 1);
    const paused = await comparison(page);
    assert.deepEqual(
      [paused.Total, paused.Measured],
      [
        ['3.00 ms', '6.00 ms'],
        ['5 s ago', '2 s ago'],
      ],
    );

    await page.uncheck('#plain');
    await press('p');
    await run(0.5);
    assert.deepEqual((await comparison(page)).Total, ['21.00 ms', '6.00 ms']);
  },

  async 'the comparison shows two columns only at equal loads, and says how to get them'(open) {
    const { page, run, setBullets } = await open({ bullets: 2000 });
    const advice = () => page.textContent('#advice');
    /** Plays, looks at the table all the while, and returns whether both columns were filled at the end. */
    async function watch(seconds) {
      let loads;
      for (let i = 0; i < seconds; i++) {
        await run(1);
        loads = (await comparison(page)).Bullets.filter((text) => text !== '–');
        const counts = loads.map((text) => Number(text.replace(',', '')));
        assert.ok(Math.min(...counts) >= 0.95 * Math.max(...counts), loads.join(' against '));
      }
      return loads.length === 2;
    }
    // The box is ticked while the bullets still build up.
    await run(2);
    await page.check('#plain');
    assert.equal(await watch(2), false);
    assert.match(await advice(), /^Wait/);
    assert.equal(await watch(6), false);
    assert.match(await advice(), /^Untick/);
    await page.uncheck('#plain');
    assert.equal(await watch(2), true);
    await setBullets(4000);
    assert.equal(await watch(9), false);
    assert.match(await advice(), /^Tick/);
  },

  async 'no two cells of the comparison touch, at any width'(open) {
    const { page, run } = await open({ before: tickingClock });
    async function assertApart() {
      for (const size of [{ width: 320, height: 553 }, PHONES[1], { width: 1100, height: 560 }]) {
        await page.setViewportSize(size);
        const gap = await page.$$eval('table tr', narrowestGap);
        assert.ok(gap >= 6, `${gap} pixels at ${size.width}`);
      }
    }
    await page.evaluate('tick = 111');
    await run(9);
    await assertApart();
    await page.check('#plain');
    await run(1);
    await assertApart();
  },
};
