import path from 'node:path';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import { SymbolicLink } from '../src/markdown/limits.ts';
import { realPath } from '../src/project/files.ts';
import { baseFolder } from '../src/project/formats.ts';

const TOP = { start: 0, end: 0 };

export default defineRule(
  {
    id: 'file-location',
    severity: 'error',
    summary: 'The file is not a symbolic link and, with `--project-root`, CONTINUE.md is directly in that root.',
    why: 'A write through a link lands outside the project, and a second CONTINUE.md in a subfolder is never read.',
    unsilenceable: true,
    runsOnUnreadable: true,
    examples: [
      CONTINUE.bad('a link to elsewhere.md', '1:1-1:1', { linkedTo: 'elsewhere.md' }),
      CONTINUE.good('a regular file'),
    ],
  },
  ({ note, project, document: { format }, report }) => {
    const { path: file, unreadable } = note;
    if (unreadable instanceof SymbolicLink) report({ span: TOP, message: unreadable.message, hint: unreadable.hint });

    const { projectRoot } = project.options;
    // A draft under another name may lie anywhere.
    if (projectRoot === undefined || !file || !format.traits.atRoot || !baseFolder(file, format)) return;
    if (realPath(note.folder) !== realPath(project.resolve(projectRoot))) {
      report({
        span: TOP,
        message: `${path.basename(file)} is not directly in the project's root`,
        hint: 'Move it to the root, where the next session looks for it.',
      });
    }
  },
);
