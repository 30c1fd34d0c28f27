// The repositories that the benchmark runs in.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { formatsNamedLike } from '../dist/src/project/file-names.js';

const GIT_SETTINGS = ['user.name=Bench', 'user.email=bench@example.test', 'commit.gpgSign=false', 'gc.auto=0'];
const CODE = {
  'package.json': JSON.stringify({ scripts: { test: 'node --test', lint: 'eslint .', dev: 'node src/upload.js' } }),
  'src/upload.js': '// upload\n',
  'test/upload.test.js': '// upload\n',
  'docs/upload.md': '# Uploads\n',
};

/** The handoff files below a folder, as text. */
export function readCorpus(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).sort();
  return files
    .map((file) => path.resolve(folder, file))
    .filter((file) => formatsNamedLike(file).length > 0 && fs.statSync(file).isFile())
    .map((file) => fs.readFileSync(file, 'utf8'));
}

/** One commit of code, then one of the files that `filesFor` makes from that commit's hash, packed as in a clone. */
export function repository(folder, filesFor) {
  const settings = GIT_SETTINGS.flatMap((setting) => ['-c', setting]);
  const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: folder, encoding: 'utf8' }).trim();
  const commit = (files) => {
    for (const [file, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
      fs.writeFileSync(path.join(folder, file), text);
    }
    git('add', '-A');
    git('commit', '-qm', 'work', '--no-verify');
  };
  fs.mkdirSync(folder);
  git('init', '-qb', 'fix/upload-retry');
  commit(CODE);
  commit(filesFor(git('rev-parse', '--short', 'HEAD')));
  git('repack', '-adq');
  return folder;
}

/** The corpus over and over, each copy in a folder of its own, and no two alike. */
export function manyFiles(corpus, count) {
  const entry = (_, index) => [`packages/${index}/HANDOFF.md`, `${corpus[index % corpus.length]}\nCopy ${index}.\n`];
  return Object.fromEntries(Array.from({ length: count }, entry));
}

/** Whole lines of the corpus, up to a size. */
export function oneLargeFile(corpus, bytes) {
  const once = corpus.join('\n');
  const text = Buffer.from(once.repeat(Math.ceil(bytes / Buffer.byteLength(once)))).subarray(0, bytes);
  return { 'HANDOFF.md': text.subarray(0, text.lastIndexOf('\n') + 1) };
}
