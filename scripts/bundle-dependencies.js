// An esbuild plugin that lets the command run with no node_modules. It stands in for `loadDependency`.
import { build } from 'esbuild';

/** What ordinary runs load goes into the bundle, and is still evaluated only at first use. */
const INLINED = { satteri: 'satteri-parser', yaml: 'yaml', picomatch: 'picomatch' };

/** The rest goes into files beside the bundle, which a run reads only if it needs one. */
const BESIDE = {
  ajv: ['ajv/dist/2020.js', 'ajv-formats'],
  jsonc: ['jsonc-parser'],
  lsp: ['vscode-languageserver/node', 'vscode-languageserver-textdocument'],
  remark: ['remark-parse', 'remark-gfm', 'remark-frontmatter'],
  spawn: ['cross-spawn'],
  resolve: ['import-meta-resolve'],
};

const loaders = (entries) => `{${entries.map(([name, code]) => `'${name}': () => ${code}`).join(',')}}`;

export const bundleDependencies = {
  name: 'bundle-dependencies',
  setup({ onLoad, onResolve, onEnd, initialOptions: { platform, format, target, logLevel } }) {
    const entries = [
      ...Object.entries(INLINED).map(([name, from]) => [name, `require('${from}')`]),
      ...Object.entries(BESIDE).flatMap(([file, names]) =>
        names.map((name) => [name, `require('./lib/${file}.cjs')['${name}']()`]),
      ),
    ];
    onResolve({ filter: /^\.\/lib\/\w+\.cjs$/ }, () => ({ external: true }));
    onLoad({ filter: /src[\\/]base[\\/]dependency\.ts$/ }, () => ({
      contents: `const known = ${loaders(entries)};
        export const loadDependency = (name) => known[name]?.() ?? require(name);
        export const importModule = __import;`,
    }));
    onEnd(async () => {
      const buildFile = ([file, names]) =>
        build({
          ...{ platform, format, target, logLevel, bundle: true, minify: true, outfile: `dist/bin/lib/${file}.cjs` },
          stdin: {
            contents: `module.exports = ${loaders(names.map((it) => [it, `require('${it}')`]))}`,
            resolveDir: '.',
          },
          // Its main file is UMD, whose requires a bundler cannot follow.
          alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
          conditions: ['module'],
        });
      await Promise.all(Object.entries(BESIDE).map(buildFile));
    });
  },
};
