import path from 'node:path';
import { defineRule } from '../../src/engine/define-rule.ts';
import { orphansIn } from './topics.ts';
import { quote } from '../../src/base/text.ts';

const INDEX = 'claude-memory/.claude/memory/MEMORY.md';
const LINK = '[Chunks are 8 MB](project_chunks.md)';

export default defineRule(
  {
    id: 'no-orphan-topics',
    severity: 'warning',
    summary: "Each topic file is named by the memory's index, or by a topic that it leads to.",
    why: 'Only the index is loaded, so a file that nothing names is never read. The finding stands in the topic where that is checked too, and otherwise in the index.',
    examples: [
      { title: 'a topic left out', file: INDEX, edits: [[LINK, 'Chunks are 8 MB']], findings: ['1:1-1:15'] },
      { title: 'a name with no link', file: INDEX, edits: [[LINK, 'See project_chunks.md']], findings: [] },
    ],
  },
  ({ document: { format, root }, note, project, report }) => {
    if (format.traits.kind !== 'memory' || note.path === undefined) return;
    const { index, orphans } = orphansIn(note, format);
    for (const file of orphans) {
      if (note.path === index ? project.isExpected(file) : note.path !== file) continue;
      report({
        span: root.anchor,
        message: `Nothing in ${path.basename(index!)} leads to ${quote(path.basename(file))}`,
        hint: 'Add a link to it there, or delete the file.',
      });
    }
  },
);
