// Builds dist/: the library file by file, so that entry points share one copy of each rule, and the command's bundle.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { bundleCommand } from './bundle.js';
import { precompile, PRECOMPILED } from './precompile.js';

fs.rmSync('dist', { recursive: true, force: true });
precompile();
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '--noCheck'], { stdio: ['ignore', process.stderr, 'inherit'] });
// tsc copies neither these modules nor their hand-written declarations.
for (const file of PRECOMPILED.flatMap((name) => [name, name.replace(/\.js$/, '.d.ts')])) {
  fs.cpSync(`src/generated/${file}`, `dist/src/generated/${file}`);
}
// tsc copies the manifest for the modules that import it. A nested one may not have "exports", so it is cut down.
const { name, version, type } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
fs.writeFileSync('dist/package.json', `${JSON.stringify({ name, version, type })}\n`);
await bundleCommand();
