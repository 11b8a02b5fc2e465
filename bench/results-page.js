// The text of results.md. It has a section for each suite, so that a run of one suite keeps the figures of the others.
import { SUITES } from './rows.js';

const OPENING = `# Benchmark results

\`npm run bench\` writes this file. [The README](README.md) says what each suite does, and how to read a cell.`;

const titleOf = (section) => section.slice(0, section.indexOf('\n'));

/** Gives `page` with `body` as the suite's section. The sections are in the order of a full run. */
export function withSection(page, suite, body) {
  const [, ...sections] = page.split(/^## /m);
  const bySuite = new Map(sections.map((section) => [titleOf(section), section.trim()]));
  bySuite.set(suite, `${suite}\n\n${body}`);
  const kept = Object.keys(SUITES).filter((name) => bySuite.has(name));
  return `${[OPENING, ...kept.map((name) => `## ${bySuite.get(name)}`)].join('\n\n')}\n`;
}
