import { createRequire } from 'node:module';
import { transformSync } from '@babel/core';
import decorators from '@babel/plugin-proposal-decorators';
import typescript from '@babel/preset-typescript';

export const ACCESSOR_VERSIONS = ['2021-12', '2022-03', '2023-01', '2023-05', '2023-11'];
export const BABEL_VERSIONS = ['legacy', '2018-09', ...ACCESSOR_VERSIONS];

// The two oldest versions need class fields transpiled. Babel's plugin for that is a call of this helper, which the
// decorators plugin brings with it.
const fromDecorators = createRequire(createRequire(import.meta.url).resolve('@babel/plugin-proposal-decorators'));
const { createClassFeaturePlugin, FEATURES } = fromDecorators('@babel/helper-create-class-features-plugin');
export const classFields = (api, { loose }) =>
  createClassFeaturePlugin({ name: 'class-fields', api, feature: FEATURES.fields, loose });

export const transform = (source, options) =>
  transformSync(source, { filename: 'source.ts', babelrc: false, configFile: false, ...options }).code;

/** `@decorator export class` as `export @decorator class`, which is all that the older drafts take. */
const withExportFirst = (source) => source.replace(/^(@.+)\nexport /gm, 'export $1 ');

export function withBabel(source, version) {
  const options = version === '2018-09' ? { version, decoratorsBeforeExport: false } : { version };
  const plugins = [[decorators, options], ...(ACCESSOR_VERSIONS.includes(version) ? [] : [classFields])];
  // Presets run last to first, and types must be gone before the classes are rewritten.
  const presets = [{ plugins }, [typescript, { allowDeclareFields: true }]];
  return transform(version === 'legacy' ? source : withExportFirst(source), { presets });
}

/** The source, with each `@EntityRef()` field as an `accessor`. */
export const withAccessors = (source) => source.replace(/@EntityRef\(\) (\w+)\??/g, '@EntityRef() accessor $1');
