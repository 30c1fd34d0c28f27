import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { packageRoot } from '../support/project.js';

const read = (...parts) => fs.readFileSync(path.join(packageRoot, ...parts), 'utf8');
const readJson = (file) => JSON.parse(read(file));
const frontMatter = (skill) => parse(/^---\n([^]*?)\n---\n/.exec(read('skills', skill, 'SKILL.md'))[1]);
const skills = fs.readdirSync(path.join(packageRoot, 'skills')).sort();
const { name, version, license } = readJson('package.json');

describe('skills', () => {
  test('there is one for each workflow', () => {
    expect(skills).toEqual(['keep-memory', 'resume-handoff', 'save-handoff']);
  });

  test.each(skills)('%s has valid front matter', (skill) => {
    const fields = frontMatter(skill);
    expect(fields.name).toBe(skill);
    expect(fields.name).toMatch(/^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/);
    expect(fields.description).toMatch(/^[^<>]{1,1024}$/);
    expect(['name', 'description', 'disable-model-invocation']).toEqual(expect.arrayContaining(Object.keys(fields)));
  });

  test.each(skills)('%s never has the package downloaded', (skill) => {
    expect(read('skills', skill, 'SKILL.md')).not.toMatch(/npx (?!--no-install)|\bdlx\b|npm (i|install|exec)\b/);
  });

  test('nor does the manual', () => {
    const pages = ['README.md', ...fs.readdirSync(path.join(packageRoot, 'docs')).map((page) => `docs/${page}`)];
    const byName = /(?:npx|dlx|bunx|npm (?:i|install|exec))(?: (?!--no)-\S+)* handoff-lint(?![\w-])/;
    expect(pages.filter((page) => page.endsWith('.md') && byName.test(read(page)))).toEqual([]);
  });

  test('only the user starts a save', () => {
    expect(frontMatter('save-handoff')['disable-model-invocation']).toBe(true);
    expect(parse(read('skills/save-handoff/agents/openai.yaml')).policy.allow_implicit_invocation).toBe(false);
  });
});

describe.each([
  ['.claude-plugin/plugin.json', '.claude-plugin/marketplace.json'],
  ['.codex-plugin/plugin.json', '.agents/plugins/marketplace.json'],
])('%s', (manifest, marketplace) => {
  test("has the package's name, version and licence", () => {
    expect(readJson(manifest)).toMatchObject({ name, version, license });
  });

  test('is reached from its marketplace, and reaches the skills', () => {
    const [entry] = readJson(marketplace).plugins;
    const folder = entry.source.path ?? entry.source;
    const plugin = readJson(path.join(folder, manifest));
    expect(plugin).toMatchObject({ ...readJson(manifest), name: entry.name });
    expect(fs.readdirSync(path.join(packageRoot, folder, plugin.skills ?? 'skills')).sort()).toEqual(skills);
  });
});
