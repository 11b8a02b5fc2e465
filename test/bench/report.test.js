// What the benchmark reports, from times that are made up.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareWithRelease, slowerRows } from '../../bench/regressions.js';
import { ratioTable, targetTable } from '../../bench/report.js';
import { withSection } from '../../bench/results-page.js';
import { runRows } from '../../bench/rounds.js';
import { SUITES } from '../../bench/rows.js';

test("the tables show each side's bytes, and a larger message misses its target", async () => {
  const rows = SUITES.net.filter(({ bytesTarget }) => bytesTarget).slice(0, 1);
  async function resultsWith(bytes) {
    const take = ({ library }) => (library === 'entity-wasm' ? { time: 1, bytes } : { time: 100, bytes: 1234 });
    return new Map([['Node', await runRows(rows, 1, take)]]);
  }
  assert.match(ratioTable(await resultsWith(1235)), /1,235 bytes, colyseus 1,234/);
  assert.match(targetTable(await resultsWith(1235)), /1,235 bytes \(missed\)/);
  assert.doesNotMatch(targetTable(await resultsWith(1234)), /missed/);
});

test('a row is listed as slower than the release only if it stays over 15% slower in later rounds', async () => {
  const rows = SUITES.entity.slice(0, 1);
  async function slowerWith(...times) {
    const take = ({ library }, round) => ({ time: library === 'release' ? 100 : times[round - 1] });
    return slowerRows(await compareWithRelease(rows, 1, take));
  }
  assert.deepEqual(await slowerWith(114), []);
  assert.deepEqual(await slowerWith(200, 200, 100), []);
  const [line, ...others] = await slowerWith(200, 120, 130);
  assert.match(line, /get_500.*1\.2×/);
  assert.deepEqual(others, []);
});

test('a run replaces only its own section of the results, and the sections keep the order of the suites', () => {
  let page = withSection('', 'net', 'old net');
  page = withSection(page, 'games', 'first table\n\nsecond table');
  page = withSection(page, 'net', 'new net');
  assert.equal(page.slice(page.indexOf('## ')), '## games\n\nfirst table\n\nsecond table\n\n## net\n\nnew net\n');
});
