// An esbuild plugin that lets the command run with no node_modules. It stands in for `loadDependency`.
import { buildCachedScript } from './cached-script.js';

/** What ordinary runs load goes into the bundle, and is still evaluated only at first use. */
const INLINED = { satteri: 'satteri-parser', picomatch: 'picomatch' };

/** The rest goes into files beside the bundle, which a run reads only if it needs one. */
const BESIDE = {
  yaml: ['yaml'],
  ajv: ['ajv/dist/2020.js', 'ajv-formats'],
  jsonc: ['jsonc-parser'],
  lsp: ['vscode-languageserver/node', 'vscode-languageserver-textdocument'],
  remark: ['remark-parse', 'remark-gfm', 'remark-frontmatter'],
  spawn: ['cross-spawn'],
  resolve: ['import-meta-resolve'],
  mcp: ['@modelcontextprotocol/server', '@modelcontextprotocol/server/stdio'],
};

const loaders = (entries) => `{${entries.map(([name, code]) => `'${name}': () => ${code}`).join(',')}}`;

export const bundleDependencies = {
  name: 'bundle-dependencies',
  setup({ onLoad, onEnd }) {
    const entries = [
      ...Object.entries(INLINED).map(([name, from]) => [name, `require('${from}')`]),
      ...Object.entries(BESIDE).flatMap(([file, names]) =>
        names.map((name) => [name, `__load('lib/${file}.js')['${name}']()`]),
      ),
    ];
    onLoad({ filter: /src[\\/]base[\\/]dependency\.ts$/ }, () => ({
      contents: `const known = ${loaders(entries)};
        export const loadDependency = (name) => known[name]?.() ?? require(name);
        export const importModule = __import;`,
    }));
    onEnd(async () => {
      const buildFile = ([file, names]) =>
        buildCachedScript({
          outfile: `dist/bin/lib/${file}.js`,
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
