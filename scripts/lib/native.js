// Builds the C core for this machine, with tiny pages, the validators and the sanitizers.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn } from './files.js';
import { ROOT } from './programs.js';
import { step } from './setup.js';

export const CORE_SOURCES = filesIn('src', /(?<!exports)\.c$/);
export const C_FLAGS = [
  '-std=c17',
  '-Wall',
  '-Wextra',
  '-Werror',
  '-ffp-contract=off',
  '-fno-strict-aliasing',
  '-Isrc',
  '-DCHECKED',
];

/** Builds test/c/NAME.c, and returns the program's path. */
export function buildNative(name, flags = ['-DTINY_PAGES']) {
  const program = join(ROOT, 'build', name);
  const sanitizers = `-fsanitize=address,undefined${name.startsWith('fuzz') ? ',fuzzer' : ''}`;
  mkdirSync(join(ROOT, 'build'), { recursive: true });
  const sources = [`test/c/${name}.c`, ...CORE_SOURCES];
  step('clang', [
    ...C_FLAGS,
    '-O1',
    '-g',
    sanitizers,
    '-fno-sanitize-recover=all',
    ...flags,
    ...sources,
    '-lm',
    '-o',
    program,
  ]);
  return program;
}

export const FUZZ_FLAGS = [
  '-max_len=1024',
  '-len_control=0',
  '-verbosity=0',
  '-print_funcs=0',
  '-print_final_stats=1',
  '-artifact_prefix=build/',
];

/** Runs a build of the kernels' fuzzer, and then has the engine validate every module that it compiled. */
export function fuzzKernels(program, flags) {
  const KERNEL_MODULES = join(ROOT, 'build', 'fuzzed-kernels');
  rmSync(KERNEL_MODULES, { force: true });
  step(program, [...FUZZ_FLAGS, ...flags], { env: { KERNEL_MODULES } });
  step(process.execPath, ['scripts/validate-kernels.js', KERNEL_MODULES]);
  rmSync(KERNEL_MODULES);
}
