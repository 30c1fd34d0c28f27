import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const common = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  // Files share a process, which loads the source once. So a test must put back any global that it changes.
  isolate: false,
};

export default defineConfig({
  test: {
    globalSetup: 'tests/support/build.js',
    // By default one core is left for the runner, which is nearly idle.
    maxWorkers: availableParallelism(),
    projects: [
      {
        test: {
          ...common,
          name: 'source',
          include: ['tests/**/*.test.js'],
          exclude: ['tests/e2e/**'],
          // These use no network, and reading extra certificates takes longer than the rest of Node's start.
          env: { NODE_EXTRA_CA_CERTS: '' },
        },
      },
      { test: { ...common, name: 'e2e', include: ['tests/e2e/**/*.test.js'] } },
    ],
  },
});
