// Builds dist/bin: a small entry file, the bundle that it loads, and V8's code cache for that bundle.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { build } from 'esbuild';

const BIN = 'dist/bin/handoff-lint.cjs';

const common = { bundle: true, platform: 'node', format: 'cjs', target: 'node20', logLevel: 'error' };

/** The dependencies that ordinary runs load go into the bundle, and are still evaluated only at first use. */
const inlineDependencies = {
  name: 'inline-dependencies',
  setup({ onLoad }) {
    onLoad({ filter: /src[\\/]core[\\/]dependency\.ts$/ }, () => ({
      contents: `const inlined = {
        satteri: () => require('satteri'),
        yaml: () => require('yaml'),
        picomatch: () => require('picomatch'),
      };
      export const loadDependency = (name) => inlined[name]?.() ?? require(name);`,
    }));
    // satteri's binary is its own dependency, so it has to be looked for from where satteri is installed.
    onLoad({ filter: /node_modules[\\/]satteri[\\/]index\.js$/ }, ({ path }) => ({
      contents: fs
        .readFileSync(path, 'utf8')
        .replaceAll('import.meta.url', 'satteriUrl')
        .replace(/^/, `const satteriUrl = pathToFileURL(createRequire(__filename).resolve('satteri'));\n`)
        .replace(/^/, `import { pathToFileURL } from 'node:url';\n`),
    }));
  },
};

export async function bundleCommand() {
  await build({ ...common, entryPoints: ['src/cli/bin.ts'], outfile: BIN });
  fs.chmodSync(BIN, 0o755);
  await build({
    ...common,
    entryPoints: ['src/cli/bundle.ts'],
    outfile: 'dist/bin/bundle.js',
    banner: { js: '(function (module, require, __filename) {' },
    footer: { js: '})' },
    external: ['unified-language-server'],
    // A script run by node:vm has no import().
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__filename' },
    minifyWhitespace: true,
    plugins: [inlineDependencies],
  });
  execFileSync(process.execPath, ['scripts/code-cache.js'], { stdio: ['ignore', 'ignore', 'inherit'] });
}
