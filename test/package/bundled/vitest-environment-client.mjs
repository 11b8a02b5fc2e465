// Makes Vitest resolve imports as it does under jsdom and happy-dom.
export default { name: 'client', viteEnvironment: 'client', setup: () => ({ teardown() {} }) };
