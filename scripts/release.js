// Puts the package's tarball, the VS Code extension and the plugin into release/, with their SHA-256 sums.
import { execFileSync, execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { readJson } from './standalone.js';

const FOLDER = 'release';
const { name, version } = readJson('package.json');
const run = (program, ...args) => execFileSync(program, args, { stdio: 'inherit' });

fs.rmSync(FOLDER, { recursive: true, force: true });
fs.mkdirSync(FOLDER);
// Packing builds first, and the other two are made of that build.
execSync(`npm pack --loglevel=error --pack-destination ${FOLDER}`, { stdio: 'inherit' });
run(process.execPath, 'scripts/vscode.js', `${FOLDER}/${name}-${version}.vsix`);
run('tar', '-czf', `${FOLDER}/${name}-plugin-${version}.tar.gz`, '-C', 'dist', 'plugin');

const sumOf = (file) => createHash('sha256').update(fs.readFileSync(`${FOLDER}/${file}`));
const sums = fs.readdirSync(FOLDER).map((file) => `${sumOf(file).digest('hex')}  ${file}\n`);
fs.writeFileSync(`${FOLDER}/SHA256SUMS`, sums.join(''));
console.log(`Wrote ${FOLDER}/:\n${sums.join('')}`);
