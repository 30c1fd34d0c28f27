// Writes the bundle's code cache. V8 compiles a function at its first call, so the command is run first.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { loadBundle } from '../dist/src/cli/load-bundle.js';

const folder = path.resolve('dist/bin');
const { bundle, name, compile } = loadBundle(folder, createRequire(path.join(folder, 'bundle.js')), {
  keepsCache: false,
});
await bundle.main(['--stdin-filename', 'CONTINUE.md']);
await bundle.main(['examples/handoff-bridge', 'examples/freeform', '--format', 'json']);
await bundle.loadAnswer();
fs.writeFileSync(path.join(folder, name), compile());
