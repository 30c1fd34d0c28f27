import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import { expect, test } from 'vitest';
import { bin, packageRoot, TestProject } from './support/project.js';

const docs = fs.readdirSync(path.join(packageRoot, 'docs')).filter((name) => name.endsWith('.md'));
const pages = ['README.md', 'README.zh-CN.md', ...docs.map((name) => `docs/${name}`)];
const parser = remark().use(remarkGfm);
const parsed = new Map();

const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];

function nodesOf(page, ...types) {
  const file = path.resolve(packageRoot, page);
  if (!parsed.has(file)) parsed.set(file, descendants(parser.parse(fs.readFileSync(file, 'utf8'))));
  return parsed.get(file).filter(({ type }) => types.includes(type));
}

const codeOf = (page) => nodesOf(page, 'code').map(({ value }) => value);

const linksOf = (page) =>
  nodesOf(page, 'link', 'image', 'definition')
    .map(({ url }) => url)
    .filter((url) => !URL.canParse(url));

/** The anchor that GitHub gives a heading. */
const anchorOf = (heading) =>
  descendants(heading)
    .map(({ value = '' }) => value)
    .join('')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

function resolves(page, url) {
  const [target, anchor] = url.split('#').map(decodeURIComponent);
  const file = path.resolve(packageRoot, target ? path.join(path.dirname(page), target) : page);
  return fs.existsSync(file) && (!anchor || nodesOf(file, 'heading').map(anchorOf).includes(anchor));
}

test.each(pages)('every relative link and anchor in %s resolves', (page) => {
  expect(linksOf(page).filter((url) => !resolves(page, url))).toEqual([]);
});

test('the README links to every page', () => {
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(pages.slice(1)));
});

test("the README's schema and note give the findings that it shows", async () => {
  const [schema, note, session] = codeOf('README.md').slice(3);
  const project = new TestProject({ 'shift.schema.json': schema, 'SHIFT.md': note });
  project.commit();
  const { stdout } = await project.call(['--schema', 'shift.schema.json', 'SHIFT.md']);
  expect(stdout.split('\n').filter((line) => line.startsWith('SHIFT.md:'))).toEqual(session.split('\n').slice(1));
});

test.each(pages.slice(0, 2))('the note that %s opens with gives the findings that it shows', async (page) => {
  const [note, session] = codeOf(page);
  const project = new TestProject({
    'package.json': '{"scripts": {"test": "exit 1"}}',
    'src/retry.js': 'export const limit = 3;\n',
    'src/backoff.js': 'export const wait = 30;\n',
  });
  project.commit();
  project.git('mv', 'src/retry.js', 'src/limits.js');
  project.commit();
  project.write('HANDOFF.md', `${note}\n`);
  await project.call(['run', '--', 'npm', 'test']);
  const { stdout } = await project.call([]);
  expect(stdout.split('\n').filter((line) => line.startsWith('HANDOFF.md:'))).toEqual(session.split('\n').slice(1));
});

test('the manual has at most 15,000 written words', () => {
  const written = pages.filter((page) => !/rules|formats|annotations/.test(page));
  const words = written.flatMap((page) => fs.readFileSync(path.join(packageRoot, page), 'utf8').match(/\S+/g));
  expect(words.length).toBeLessThanOrEqual(15_000);
});

test.skipIf(spawnSync('python3', ['-V']).error)('the tutorial prints what it shows', { timeout: 60_000 }, () => {
  const COMMAND = /^\$ (?:.*<<'END'\n[^]*?^END$|.*)\n?/gm;
  const blocks = nodesOf('docs/tutorial.md', 'code');
  const script = blocks.map(({ lang, value }) =>
    lang === 'sh' ? `{ ${value}\n} >&2 || exit` : `{ ${value.match(COMMAND).join('').replace(/^\$ /gm, '')}\n} 2>&1`,
  );
  const shown = blocks.flatMap(({ lang, value }) => (lang === 'sh' ? [] : `${value}\n`.replace(COMMAND, '')));
  const project = new TestProject({ '.gitconfig': '[user]\nname = Test\nemail = test@example.test\n' }, { git: false });
  fs.mkdirSync(project.path('bin'));
  fs.symlinkSync(bin, project.path('bin/handoff-lint'));
  const env = { HOME: project.dir, PATH: project.path('bin') + path.delimiter + process.env.PATH };
  const { status, stdout, stderr } = spawnSync('sh', ['-c', script.join('\n')], {
    cwd: project.dir,
    env,
    encoding: 'utf8',
  });
  const withoutHash = (text) => text.replace(/Commit \w{7}/, 'Commit');
  expect(withoutHash(stdout)).toBe(withoutHash(shown.join('')));
  expect(status, stderr).toBe(0);
  expect(stderr.match(/ answers /g)).toHaveLength(2);
});
