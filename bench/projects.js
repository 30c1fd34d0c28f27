// The repositories that the benchmark runs in.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { formatsNamedLike } from '../dist/src/project/catalog/file-names.js';

const GIT_SETTINGS = ['user.name=Bench', 'user.email=bench@example.test', 'commit.gpgSign=false', 'gc.auto=0'];
const BRANCH = 'fix/upload-retry';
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

/**
 * One commit of code, then `commits` small ones, then one of the files that `filesFor` makes from the last commit's
 * hash. Packed, as in a clone.
 */
export function repository(folder, filesFor, { commits = 0 } = {}) {
  const commit = (files) => {
    writeFiles(folder, files);
    git(folder, ['add', '-A']);
    git(folder, ['commit', '-qm', 'work', '--no-verify']);
  };
  fs.mkdirSync(folder);
  git(folder, ['init', '-qb', BRANCH]);
  commit(CODE);
  if (commits > 0) addHistory(folder, commits);
  commit(filesFor(headOf(folder)));
  git(folder, ['repack', '-adq']);
  return folder;
}

export function headOf(folder) {
  return git(folder, ['rev-parse', '--short', 'HEAD']);
}

export function writeFiles(folder, files) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
}

function git(cwd, args, input) {
  const settings = GIT_SETTINGS.flatMap((setting) => ['-c', setting]);
  return execFileSync('git', [...settings, ...args], { cwd, input, encoding: 'utf8' }).trim();
}

/** Each commit edits one of 500 files. The first adds src/retry.js, and one of the last 2,500 deletes it. */
function addHistory(folder, count) {
  const data = (text) => `data ${text.length}\n${text}\n`;
  const write = (file, text) => `M 100644 inline ${file}\n${data(text)}`;
  const start = Math.floor(Date.now() / 1000) - count - 60;
  const commits = Array.from({ length: count }, (_, index) =>
    [
      `commit refs/heads/${BRANCH}\ncommitter Bench <bench@example.test> ${start + index} +0000\n${data('work')}`,
      index === 0 ? `from refs/heads/${BRANCH}^0\n${write('src/retry.js', 'export function retryLater() {}\n')}` : '',
      index === count - 2500 ? 'D src/retry.js\n' : '',
      write(`src/part-${index % 20}/file-${index % 500}.js`, `export const value = ${index};\n`),
    ].join(''),
  );
  git(folder, ['fast-import', '--quiet'], commits.join(''));
  git(folder, ['reset', '-q', '--hard']);
}

/** Small files of code, 25 to a folder, two folders deep. */
export function sourceFiles(top, count) {
  const name = (index) => `${top}/${Math.floor(index / 1000)}/${Math.floor(index / 25) % 40}/${index}.js`;
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [name(index), `// ${index}\n`]));
}

/** The texts over and over, each copy in a folder of its own, and no two alike. */
export function manyFiles(texts, count, name = 'HANDOFF.md') {
  const entry = (_, index) => [`packages/${index}/${name}`, `${texts[index % texts.length]}\nCopy ${index}.\n`];
  return Object.fromEntries(Array.from({ length: count }, entry));
}

/** Whole lines of the corpus, up to a size. */
export function oneLargeFile(corpus, bytes) {
  const once = corpus.join('\n');
  const text = Buffer.from(once.repeat(Math.ceil(bytes / Buffer.byteLength(once)))).subarray(0, bytes);
  return { 'HANDOFF.md': text.subarray(0, text.lastIndexOf('\n') + 1) };
}
