// Packs the VS Code extension with the built command inside it. The argument, if any, is the .vsix to write.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { copyCommand, licences, readJson } from './standalone.js';

/** Fetched when it is needed: as a devDependency it would slow every install from git. */
const PACKER = '@vscode/vsce@3.9.2';

const { name, version } = readJson('package.json');
const output = process.argv[2] ?? `${name}-${version}.vsix`;
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'handoff-lint-vsix-'));
const copy = (from, to) => fs.cpSync(from, path.join(folder, to));
const write = (file, text) => fs.writeFileSync(path.join(folder, file), text);

try {
  const { metafile } = await build({
    entryPoints: ['editors/vscode/extension.ts'],
    outfile: path.join(folder, 'extension.cjs'),
    external: ['vscode'],
    bundle: true,
    minify: true,
    metafile: true,
    platform: 'node',
    target: 'node20',
    logLevel: 'error',
  });
  write('package.json', JSON.stringify({ ...readJson('editors/vscode/package.json'), version }));
  write('THIRD-PARTY.txt', licences(Object.keys(metafile.inputs)));
  write('.vscodeignore', '*.vsix\n');
  copy('editors/vscode/README.md', 'README.md');
  copy('LICENSE', 'LICENSE');
  copyCommand(path.join(folder, 'server'));
  const pack = 'vsce package --no-dependencies --allow-missing-repository --out packed.vsix';
  execSync(`npm exec --yes --prefer-offline --ignore-scripts --package ${PACKER} -- ${pack}`, {
    cwd: folder,
    stdio: 'inherit',
  });
  fs.copyFileSync(path.join(folder, 'packed.vsix'), output);
  console.log(`Wrote ${output}`);
} finally {
  fs.rmSync(folder, { recursive: true });
}
