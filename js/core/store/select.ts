// TRANSITIONAL
export { listIds, matches, stageTerms } from './selection.js';
export { select } from './transitional.js';
