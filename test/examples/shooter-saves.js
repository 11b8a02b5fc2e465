// The shooter's checks of saving and loading.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const KEY = 'entity-wasm shooter';
const store = (page, text) => page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
const stored = (page) => page.evaluate((key) => localStorage.getItem(key), KEY);
const settings = async (page) => [await page.inputValue('#bullets'), await page.isChecked('#plain')];

const having = (save, name) => save.entities.find(({ components }) => components[name]);
const remove = (save, unwanted) => Object.assign(save, { entities: save.entities.filter((each) => each !== unwanted) });

/** Each changes a good save in place. */
const DAMAGE = {
  'no ship': (save) => remove(save, having(save, 'Guns')),
  'two ships': (save) => save.entities.push({ ...having(save, 'Guns'), id: save.nextId++ }),
  'a ship with no hull': (save) => delete having(save, 'Guns').components.Hull,
  'a ship at NaN': (save) => Object.assign(having(save, 'Guns').components.Position, { x: 'NaN' }),
  'no stage': (save) => delete having(save, 'Stage').components.Stage,
  'no entities': (save) => save.entities.splice(0),
  'a turret with no parent': (save) => delete having(save, 'Turret').parent,
  "no turret's parent": (save) =>
    remove(
      save,
      save.entities.find(({ id }) => id === having(save, 'Turret').parent),
    ),
  'an enemy with no home': (save) => delete save.entities.find(({ type }) => type === 'enemy').object.home,
  'an entity that is null': (save) => save.entities.push(null),
  'an unknown component': (save) => Object.assign(having(save, 'Guns').components, { Cloak: {} }),
  'bad settings': (save) => Object.assign(save.meta, { wantedBullets: 'many' }),
  'a newer format': (save) => Object.assign(save, { version: 99 }),
};

export const saveChecks = {
  async 'in either mode, a save brings back the scene and the settings after a reload'(open) {
    const { page, run, press, state, scene, reload, setBullets } = await open();
    for (const inMap of [true, false]) {
      await setBullets(2000);
      await page.setChecked('#plain', inMap);
      await run(3);
      await press('p');
      const saved = [await state(), await scene(), ['2000', inMap]];
      assert.equal(await press('s'), 'Saved');
      assert.deepEqual([await state(), await scene(), await settings(page)], saved);

      await reload();
      await page.setChecked('#plain', !inMap);
      await run(1);
      assert.equal(await press('l'), 'Loaded');
      const loaded = [await state(), await scene(), await settings(page)];
      // The Map's bullets took ids on their way through the world, and a checksum covers the id counter.
      if (inMap) loaded[0].checksum = saved[0].checksum;
      assert.deepEqual(loaded, saved);
      await press('p');
    }
  },

  async 'with more bullets than a save holds, saving and loading both say how many are kept'(open) {
    const { page, run, press, state, reload } = await open({ bullets: 20_000 });
    await run(3);
    await press('p');
    const before = await state();
    const part = `with 8,000 of the ${before.bullets.toLocaleString('en-US')} bullets: a save holds no more`;
    assert.deepEqual([await press('s'), await state()], [`Saved, ${part}`, before]);
    await reload();
    assert.equal(await press('l'), `Loaded, ${part}`);
    assert.deepEqual([(await state()).bullets, await settings(page)], [8000, ['20000', false]]);
  },

  async 'a damaged save is refused in plain words, changes nothing, and the game goes on'(open) {
    const { page, run, press, hold, state, scene, setBullets } = await open();
    assert.equal(await press('l'), 'Not loaded: nothing is saved yet');
    await run(1);
    await press('s');
    const good = await stored(page);
    const damaged = Object.entries(DAMAGE).map(([name, damage]) => {
      const save = JSON.parse(good);
      damage(save);
      return [name, JSON.stringify(save)];
    });

    await setBullets(3000);
    await page.check('#plain');
    await run(1);
    await press('p');
    const before = [await state(), await scene(), await settings(page)];
    for (const [name, text] of [...damaged, ['cut short', good.slice(0, 500)], ['not a save', '[]'], ['empty', '']]) {
      await store(page, text);
      assert.equal(await press('l'), 'Not loaded: the save is damaged, or from a newer game', name);
      assert.deepEqual([await state(), await scene(), await settings(page)], before, name);
    }
    assert.ok((await hold('r', 0.3)).time < before[0].time);
    await press('p');
    assert.ok((await run(2)).time > before[0].time);
  },

  async 'storage that is full or blocked gives a plain message'(open) {
    const { page, run, press } = await open();
    await press('s');
    const earlier = await stored(page);
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
        } catch {
          // A smaller one may still fit.
        }
      }
    });
    await run(2);
    assert.deepEqual([await press('s'), await stored(page)], ["Not saved: the browser's storage is full", earlier]);

    await page.evaluate(() => {
      Object.defineProperty(globalThis, 'localStorage', {
        get() {
          throw new DOMException('Access is denied for this document.', 'SecurityError');
        },
      });
    });
    assert.equal(await press('s'), "Not saved: the browser's storage is blocked");
    assert.equal(await press('l'), "Not loaded: the browser's storage is blocked");
  },

  async 'a save that the first release wrote loads whole, and plays on'(open) {
    const { page, run, press, state, setBullets } = await open();
    await store(page, readFileSync(new URL('shooter-released-save.txt', import.meta.url), 'utf8'));
    assert.equal(await press('l'), 'Loaded');
    const { time, score, turrets, missiles, bullets, entities, paused } = await state();
    assert.deepEqual(
      [time.toFixed(2), score, turrets, missiles, bullets, entities, paused],
      ['5.65', 250, 8, 4, 20, 129, true],
    );
    await press('p');
    await setBullets(0);
    const later = await run(5.5);
    assert.ok(later.score > score && later.bullets === 0, 'the ship fights on, and the saved bullets expire');
  },
};
