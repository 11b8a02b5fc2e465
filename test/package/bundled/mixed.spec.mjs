import { createRequire } from 'node:module';
import { Entity } from 'entity-wasm';

test('import and require share one singleton', () => {
  expect(createRequire(import.meta.url)('./required.cjs') === Entity).toBe(true);
});
