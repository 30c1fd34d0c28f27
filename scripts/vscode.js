// Packs the VS Code extension with the built command inside it. The argument, if any, is the .vsix to write.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';

/** Fetched when it is needed: as a devDependency it would slow every install from git. */
const PACKER = '@vscode/vsce@3.9.2';

const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));
const { name, version } = readJson('package.json');
const output = process.argv[2] ?? `${name}-${version}.vsix`;
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'handoff-lint-vsix-'));
const copy = (from, to, options) => fs.cpSync(from, path.join(folder, to), { recursive: true, ...options });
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
  // A code cache serves one Node, which is not the editor's.
  copy('dist/bin', 'server/dist/bin', { filter: (file) => !file.endsWith('.cache') });
  // The native parser for this platform, where the bundle looks for it. Elsewhere the fallback parser takes over.
  for (const part of ['node_modules/satteri/package.json', 'node_modules/@bruits'].filter(fs.existsSync)) {
    copy(part, `server/${part}`);
  }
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

/** The licence texts of the command's dependencies, and of the packages that `files` belong to. */
function licences(files) {
  return Object.entries(readJson('package-lock.json').packages)
    .filter(([at]) => at.startsWith('node_modules/') && fs.existsSync(at))
    .filter(([at, { dev }]) => !dev || files.some((file) => file.startsWith(`${at}/`)))
    .flatMap(([at]) => {
      const file = fs.readdirSync(at).find((each) => /^licen[cs]e/i.test(each));
      return file ? `${at.split('node_modules/').at(-1)}\n\n${fs.readFileSync(path.join(at, file), 'utf8')}` : [];
    })
    .join('\n\n---\n\n');
}
