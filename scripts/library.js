// Compiles the library into dist/ file by file, so that the entry points share one copy of each rule.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

/** A relative import, as esbuild prints it. */
const IMPORT = /(?<=\b(?:from |import |import\()")\.\.?\/[^"]+(?=")/g;

export async function compileLibrary(entryPoints) {
  const options = { outbase: '.', outdir: 'dist', target: 'node20.19', charset: 'utf8', logLevel: 'error' };
  const { outputFiles } = await build({ ...options, entryPoints, write: false });
  const uncompiled = new Set();
  for (const { path: file, text } of outputFiles) {
    const code = text.replace(IMPORT, (name) => {
      if (name.endsWith('.ts')) return name.replace(/\.ts$/, '.js');
      uncompiled.add(path.relative('dist', path.join(path.dirname(file), name)));
      return name;
    });
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, code);
  }
  for (const file of uncompiled) fs.cpSync(file, path.join('dist', file));
  // Some modules import the manifest. A nested one may not have "exports", so it is cut down.
  const { name, version, type } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
  fs.writeFileSync('dist/package.json', `${JSON.stringify({ name, version, type })}\n`);
}
