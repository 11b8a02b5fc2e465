// Which files of js/ may import which. docs/architecture.md gives the reasons. Type-only imports count too.

const ENTRY_FILES = '^js/[^/]+\\.m?ts$';
const INTERNAL = '^js/core/internal\\.ts$';
/** The folders that make up the other entries. */
const OUTSIDE_CORE = '^js/(classes|kernel|systems|threads|manager|scene|watch|react|inspector|net)/';
/** What runs at build time, and never reaches a game's bundle. */
const BUILD_STEP = '^js/(transform/|tools/|(plugin|babel|register)\\.m?ts$)';

/** From the bottom up. A part may import from itself and from lower layers, but not from the others of its layer. */
const LAYERS = [
  ['^js/base/'],
  ['^js/schema/', '^js/core/wasm/', '^js/transform/'],
  ['^js/core/store/'],
  ['^js/core/views/'],
  ['^js/core/world/'],
  ['^js/core/entity\\.ts$', '^js/core/save/', '^js/core/reload/', '^js/core/bind/'],
  ['^js/core/closed\\.ts$'],
  [INTERNAL],
  ['^js/classes/', '^js/kernel/', '^js/watch/', '^js/react/', '^js/inspector/'],
  ['^js/systems/', '^js/threads/', '^js/manager/', '^js/scene/', '^js/net/', '^js/tools/'],
  [ENTRY_FILES],
];

const layerRules = LAYERS.flatMap((layer, height) =>
  layer.map((part) => ({
    name: 'only-lower-layers',
    severity: 'error',
    from: { path: part },
    to: { path: '^js/', pathNot: [part, ...LAYERS.slice(0, height).flat()] },
  })),
);

/** The same inside js/kernel/, whose other files may import from all of these. */
const KERNEL_LAYERS = [
  '^js/kernel/graph/',
  '^js/kernel/body/',
  '^js/kernel/program/',
  '^js/kernel/run/',
  '^js/kernel/uniforms/',
  '^js/kernel/record-body\\.ts$',
];

const kernelLayerRules = KERNEL_LAYERS.map((part, height) => ({
  name: 'only-lower-layers-of-kernel',
  severity: 'error',
  from: { path: part },
  to: { path: '^js/kernel/', pathNot: KERNEL_LAYERS.slice(0, height + 1) },
}));

/** A folder that only some others may import from. Its entry file always may. */
const usedOnlyBy = (folder, users) => ({
  name: `who-uses-${folder}`,
  severity: 'error',
  from: { pathNot: `^js/(${[folder, ...users].join('|')})(/|\\.ts$)` },
  to: { path: `^js/${folder}/` },
});

export default {
  forbidden: [
    ...layerRules,
    ...kernelLayerRules,
    usedOnlyBy('classes', ['manager', 'scene']),
    usedOnlyBy('watch', ['net']),
    usedOnlyBy('kernel', ['systems']),
    usedOnlyBy('transform', ['tools', 'plugin', 'babel']),
    usedOnlyBy('tools', ['plugin', 'babel', 'register']),
    ...['systems', 'threads', 'manager', 'scene', 'react', 'inspector', 'net'].map((folder) => usedOnlyBy(folder, [])),
    {
      name: 'every-file-has-a-layer',
      severity: 'error',
      from: {},
      to: { path: '^js/', pathNot: LAYERS.flat() },
    },
    {
      name: 'every-import-resolves',
      severity: 'error',
      from: {},
      to: { couldNotResolve: true },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true },
    },
    {
      name: 'base-imports-nothing-else',
      severity: 'error',
      from: { path: '^js/base/' },
      to: { pathNot: '^js/base/' },
    },
    {
      name: 'build-step-imports-only-base',
      severity: 'error',
      from: { path: BUILD_STEP },
      to: { path: '^(js|wasm)/', pathNot: [BUILD_STEP, '^js/base/'] },
    },
    {
      name: 'packages-only-in-build-step',
      comment: "React is the game's own, as a peer.",
      severity: 'error',
      from: { path: '^(js|wasm)/', pathNot: BUILD_STEP },
      to: { pathNot: ['^(js|wasm)/', '^node_modules/(@types/)?react/'] },
    },
    {
      name: 'core-only-through-internal',
      severity: 'error',
      from: { path: OUTSIDE_CORE },
      to: { path: '^js/core/', pathNot: INTERNAL },
    },
    {
      name: 'core-bindings-only-in-core',
      comment: 'wasm/abi.ts holds only constants, so any file may import it.',
      severity: 'error',
      from: { path: '^js/', pathNot: ['^js/core/(wasm|store)/', INTERNAL] },
      to: { path: '^wasm/core' },
    },
    {
      name: 'module-bindings-only-in-their-entry',
      severity: 'error',
      comment: "A worker has an instance of the kernels' module.",
      from: { path: '^js/([^/.]+)', pathNot: '^js/threads/' },
      to: { path: '^wasm/', pathNot: ['^wasm/abi\\.ts$', '^wasm/core', '^wasm/$1'] },
    },
    {
      name: 'entry-files-only-export',
      comment: "The fallback's entry exports nothing, and is imported for its effect. The build step's are adapters.",
      severity: 'error',
      from: { path: ENTRY_FILES, pathNot: ['^js/fallback\\.ts$', BUILD_STEP] },
      to: { dependencyTypesNot: ['export'] },
    },
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { extensions: ['.ts', '.d.ts', '.js'] },
  },
};
