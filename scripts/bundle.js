// Builds dist/bin: a small entry file, the bundle that it loads, V8's code cache for it, and rarely used libraries.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { build } from 'esbuild';
import { bundleDependencies } from './bundle-dependencies.js';
import { inlineSatteri } from './inline-satteri.js';

const BUNDLE = 'dist/bin/bundle.js';
const BIN = 'dist/bin/handoff-lint.cjs';

const common = { bundle: true, platform: 'node', format: 'cjs', target: 'node20', logLevel: 'error' };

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
  const input = fs.readFileSync('examples/save-progress/CONTINUE.md', 'utf8');
  const warmUpNotes = { 'CONTINUE.md': input, 'HANDOFF.md': fs.readFileSync('examples/freeform/HANDOFF.md', 'utf8') };
  await build({ ...common, entryPoints: ['src/cli/bin.ts'], outfile: BIN, minify: true, plugins: [shareBuiltins] });
  fs.chmodSync(BIN, 0o755);
  await build({
    ...common,
    entryPoints: ['src/cli/bundle.ts'],
    outfile: BUNDLE,
    banner: { js: '(function (module, require, __filename, __import) { const hostRequire = require;' },
    footer: { js: '})' },
    // A script run by node:vm has no import().
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__filename', WARM_UP_NOTES: JSON.stringify(warmUpNotes) },
    minify: true,
    plugins: [bundleDependencies, inlineSatteri, shareBuiltins],
  });
  // esbuild escapes other characters in strings, but not in regular expressions.
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const code = fs.readFileSync(BUNDLE, 'utf8').replace(/[\x80-\uffff]/g, escape);
  // The hash names the code cache.
  fs.writeFileSync(BUNDLE, `${code}// ${createHash('sha256').update(code).digest('hex').slice(0, 16)}\n`);

  execFileSync(process.execPath, ['scripts/code-cache.js'], { input, stdio: ['pipe', 'ignore', 'inherit'] });
}
