// An esbuild plugin that puts satteri's parser into the bundle. satteri is pinned, so the code fits its installed binary.
import fs from 'node:fs';

/**
 * The binary is satteri's own dependency, and is looked for from where satteri is installed. Its loader and
 * `require.resolve` each take longer than a parse, so the usual place is tried first.
 */
const FIND_BINARY = `import nodeFs from 'node:fs';
  const candidates = createRequire(__filename).resolve.paths('satteri').map((it) => it + '/satteri');
  const folder = nodeFs.realpathSync.native(candidates.find(nodeFs.existsSync));
  function loadUsualBinary() {
    const target = process.platform + '-' + process.arch + ({ linux: '-gnu', win32: '-msvc' }[process.platform] ?? '');
    const binary = { exports: {} };
    try {
      if (nodeFs.existsSync(folder + '/node_modules')) return undefined;
      process.dlopen(binary, folder + '/../@bruits/satteri-' + target + '/satteri_napi.' + target + '.node');
      return binary.exports;
    } catch {
      return undefined;
    }
  }
`;

const EDITS = [
  ['createRequire(import.meta.url)', `createRequire(folder + '/index.js')`],
  [`new URL('.', import.meta.url).pathname`, 'folder'],
  ['nativeBinding = requireNative()', 'nativeBinding = loadUsualBinary() ?? requireNative()'],
];

function edited(source, [from, to]) {
  if (!source.includes(from)) throw new Error(`satteri's loader has changed: it lacks ${from}`);
  return source.replace(from, to);
}

export const inlineSatteri = {
  name: 'inline-satteri',
  setup({ onResolve, onLoad }) {
    // Importing the parser by name leaves out the HTML and MDX compilers.
    onResolve({ filter: /^satteri-parser$/ }, ({ path }) => ({ path, namespace: 'parser' }));
    onLoad({ filter: /^/, namespace: 'parser' }, () => ({
      contents: `export { markdownToMdast } from 'satteri';`,
      resolveDir: '.',
    }));
    onLoad({ filter: /node_modules[\\/]satteri[\\/]index\.js$/ }, ({ path }) => ({
      contents: FIND_BINARY + EDITS.reduce(edited, fs.readFileSync(path, 'utf8')),
    }));
  },
};
