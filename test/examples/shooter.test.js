// Visits the game that `npm start` serves. The checks share one server and one browser, and each has pages of its own.
import { test } from 'node:test';
import { launchChromium } from '../../scripts/lib/browser.js';
import { OLDEST_NODE } from '../../scripts/lib/programs.js';
import { controlChecks } from './shooter-controls.js';
import { figureChecks } from './shooter-figures.js';
import { visit } from './shooter-page.js';
import { playChecks } from './shooter-play.js';
import { saveChecks } from './shooter-saves.js';
import { start } from './start.js';

test('the shooter, served by Node 20.9', async (t) => {
  const url = await start(t, OLDEST_NODE, 'shooter');
  const browser = await launchChromium();
  t.after(() => browser.close());
  for (const [name, check] of Object.entries({ ...playChecks, ...figureChecks, ...controlChecks, ...saveChecks })) {
    await t.test(name, () => visit(browser, url, check));
  }
});
