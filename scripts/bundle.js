// Builds dist/bin: a small entry file, the bundle that it loads, rarely used libraries, and V8's code caches.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { build } from 'esbuild';
import { bundleDependencies } from './bundle-dependencies.js';
import { buildCachedScript, FOR_NODE } from './cached-script.js';
import { inlineSatteri } from './inline-satteri.js';

const BIN = 'dist/bin/handoff-lint.cjs';

/** Otherwise esbuild copies all of `fs` or `path` once for each file that imports it. */
const shareBuiltins = {
  name: 'share-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:(?:fs|path|os|process)$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'builtin' } : undefined,
    );
    onLoad({ filter: /^/, namespace: 'builtin' }, ({ path }) => ({ contents: `export default require('${path}')` }));
  },
};

export async function bundleCommand() {
  const example = (file) => fs.readFileSync(`examples/${file}`, 'utf8');
  const warmUpNotes = {
    'CONTINUE.md': example('save-progress/CONTINUE.md'),
    'HANDOFF.md': example('freeform/HANDOFF.md'),
  };
  await build({ ...FOR_NODE, entryPoints: ['src/cli/bin.ts'], outfile: BIN, plugins: [shareBuiltins] });
  fs.chmodSync(BIN, 0o755);
  await buildCachedScript({
    entryPoints: ['src/hosts/agents/hook.ts'],
    outfile: 'dist/bin/hook.js',
    plugins: [shareBuiltins],
  });
  await buildCachedScript({
    entryPoints: ['src/cli/bundle.ts'],
    outfile: 'dist/bin/bundle.js',
    define: { 'import.meta.url': '__filename', WARM_UP_NOTES: JSON.stringify(warmUpNotes) },
    plugins: [bundleDependencies, inlineSatteri, shareBuiltins],
  });
  execFileSync(process.execPath, ['scripts/code-cache.js'], { stdio: ['ignore', 'ignore', 'inherit'] });
}
