import fs from 'node:fs';
import path from 'node:path';
import { Project } from '../../src/project/project.ts';
import { recordShellLine } from '../../src/project/runs/runs.ts';
import { packageRoot, TestProject } from './project.js';

const CODE = {
  'package.json': JSON.stringify({ scripts: { test: 'node --test', lint: 'eslint .', dev: 'node src/upload.js' } }),
  'src/upload.js': '// upload\n',
  'test/upload.test.js': '// upload\n',
  'docs/upload.md': '# Uploads\n',
};

/** Commits that an example may ask for. They leave the example's own files uncommitted. */
const HISTORIES = {
  reworked(project) {
    project.write('src/chunks.js', 'export const CHUNK_BYTES = 2 ** 23;\n');
    project.write('src/restart.js', 'export function restartUpload() {}\n');
    commitSource(project);
    project.git('mv', 'src/chunks.js', 'src/parts.js');
    project.git('rm', '-q', 'src/restart.js');
    commitSource(project);
  },
  unpushed(project) {
    project.git('update-ref', 'refs/remotes/origin/fix/upload-retry', 'HEAD');
    project.write('src/upload.js', '// retries\n');
    commitSource(project);
  },
};

function commitSource(project) {
  project.git('add', 'src');
  project.git('commit', '-qm', 'work');
}

export function readExample(file) {
  return fs.readFileSync(path.join(packageRoot, 'examples', file), 'utf8');
}

/** The small git project that the files of examples/ speak of, with one folder of them laid over it, uncommitted. */
export function exampleProject(folder) {
  const project = new TestProject({}, { git: false });
  project.sha = project.reuse('example', () => {
    project.git('init', '-qb', 'main');
    for (const [file, content] of Object.entries(CODE)) project.write(file, content);
    const sha = project.commit().slice(0, 7);
    project.git('checkout', '-qb', 'fix/upload-retry');
    return sha;
  });
  if (!folder) return project;
  const files = fs.readdirSync(path.join(packageRoot, 'examples', folder), { recursive: true });
  for (const file of files.filter((name) => name.endsWith('.md'))) {
    project.write(file, readExample(path.join(folder, file)).replaceAll('4f9c2e1', project.sha));
  }
  return project;
}

/** Sets up one of a rule's examples, and returns the project and the file to check. */
export function setUpExample(meta, { file: example, schema, edits = [], committed, linkedTo, history, ran, options }) {
  const [folder, ...rest] = example.split('/');
  const file = rest.join('/');
  const project = exampleProject(folder);
  if (options) project.write('.handoff-lint.json', JSON.stringify({ rules: { [meta.id]: [meta.severity, options] } }));
  if (schema) project.write('.handoff-lint.json', JSON.stringify({ files: { [file]: schema } }));
  if (history) {
    HISTORIES[history](project);
    const sha = project.git('rev-parse', '--short=7', 'HEAD');
    project.edit(file, project.sha, sha);
    project.sha = sha;
  }
  if (committed) project.commit();
  for (const edit of edits) project.edit(file, ...edit.map((text) => text.replaceAll('4f9c2e1', project.sha)));
  if (ran) recordShellLine(new Project({ cwd: project.dir }), ran.command, project.dir, ran.status);
  if (ran?.thenChanged) project.write(ran.thenChanged, '// changed\n');
  if (linkedTo) {
    fs.renameSync(project.path(file), project.path(linkedTo));
    fs.symlinkSync(linkedTo, project.path(file));
  }
  return { project, file };
}

export function rangeOf({ line, column, endLine, endColumn }) {
  return `${line}:${column}-${endLine}:${endColumn}`;
}
