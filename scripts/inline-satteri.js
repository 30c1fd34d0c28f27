// An esbuild plugin that puts satteri's parser into the bundle. satteri is pinned, so the code fits its installed binary.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * The binary is satteri's own dependency, and is looked for from where satteri is installed. Its loader and
 * `require.resolve` each take longer than a parse, so the usual place is tried first.
 */
const FIND_BINARY = `import nodeFs from 'node:fs';
  const candidates = hostRequire.resolve.paths('satteri').map((it) => it + '/satteri');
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

/** Its own `markdownToMdast` would bring the plugin pipeline and the HTML and MDX compilers along. */
const PARSER = `import { parseMdastWire } from '../index.js';
  import { featuresToNative } from './compile-options.js';
  import { materializeMdastTree } from './mdast/mdast-materializer.js';
  import { MdastReader } from './mdast/mdast-reader.js';
  export const markdownToMdast = (text, { features }) =>
    materializeMdastTree(new MdastReader(parseMdastWire(text, featuresToNative(features).parseOptions, false)));
`;

// node:module is loaded only if the binary is not in its usual place.
const EDITS = [
  [`const { readFileSync } = require('fs')`, 'const { readFileSync } = nodeFs'],
  [/import \{ createRequire \} from .*/, ''],
  ['createRequire(import.meta.url)', `(name) => hostRequire('node:module').createRequire(folder + '/index.js')(name)`],
  [`new URL('.', import.meta.url).pathname`, 'folder'],
  ['nativeBinding = requireNative()', 'nativeBinding = loadUsualBinary() ?? requireNative()'],
];

function edited(source, [from, to]) {
  const result = source.replace(from, to);
  if (result === source) throw new Error(`satteri's loader has changed: it lacks ${from}`);
  return result;
}

export const inlineSatteri = {
  name: 'inline-satteri',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^satteri-parser$/ }, ({ path }) => ({ path, namespace: 'parser' }));
    onLoad({ filter: /^/, namespace: 'parser' }, () => ({
      contents: PARSER,
      resolveDir: path.dirname(fileURLToPath(import.meta.resolve('satteri'))),
    }));
    onLoad({ filter: /node_modules[\\/]satteri[\\/]index\.js$/ }, ({ path }) => ({
      contents: FIND_BINARY + EDITS.reduce(edited, fs.readFileSync(path, 'utf8')),
    }));
  },
};
