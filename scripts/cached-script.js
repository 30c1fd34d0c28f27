// Builds a script in the form that src/cli/load-bundle.ts runs with a code cache.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { build } from 'esbuild';

export const FOR_NODE = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  minify: true,
  logLevel: 'error',
};

export async function buildCachedScript(options) {
  await build({
    ...FOR_NODE,
    banner: { js: '(function (module, require, __filename, __import, __load) { const hostRequire = require;' },
    footer: { js: '})' },
    // A script run by node:vm has no import().
    supported: { 'dynamic-import': false },
    ...options,
  });
  // esbuild escapes other characters in strings, but not in regular expressions.
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const code = fs.readFileSync(options.outfile, 'utf8').replace(/[\x80-\uffff]/g, escape);
  // The hash names the code cache.
  fs.writeFileSync(options.outfile, `${code}// ${createHash('sha256').update(code).digest('hex').slice(0, 16)}\n`);
}
