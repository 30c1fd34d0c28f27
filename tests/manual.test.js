import fs from 'node:fs';
import path from 'node:path';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import { expect, test } from 'vitest';
import { packageRoot, TestProject } from './support/project.js';

const docs = fs.readdirSync(path.join(packageRoot, 'docs')).filter((name) => name.endsWith('.md'));
const pages = ['README.md', ...docs.map((name) => `docs/${name}`)];
const parser = remark().use(remarkGfm);
const parsed = new Map();

const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];

function nodesOf(page, ...types) {
  const file = path.resolve(packageRoot, page);
  if (!parsed.has(file)) parsed.set(file, descendants(parser.parse(fs.readFileSync(file, 'utf8'))));
  return parsed.get(file).filter(({ type }) => types.includes(type));
}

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
  const [schema, note, session] = nodesOf('README.md', 'code').map(({ value }) => value);
  const project = new TestProject({ 'shift.schema.json': schema, 'SHIFT.md': note });
  project.commit();
  const { stdout } = await project.call(['--schema', 'shift.schema.json', 'SHIFT.md']);
  expect(stdout.split('\n').filter((line) => line.startsWith('SHIFT.md:'))).toEqual(session.split('\n').slice(1));
});
