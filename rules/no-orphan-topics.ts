import path from 'node:path';
import { oncePerKey, oncePerObject } from '../src/base/memo.ts';
import { fold } from '../src/base/paths.ts';
import { decodeBytes, quote } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { MEMORY_INDEX } from '../src/engine/examples.ts';
import { orUnreadable } from '../src/markdown/limits.ts';
import type { Note } from '../src/project/note.ts';
import type { Project } from '../src/project/project.ts';
import type { Format } from '../src/schema/format.ts';

const LINK = '[Chunks are 8 MB](project_chunks.md)';

export default defineRule(
  {
    id: 'no-orphan-topics',
    severity: 'warning',
    summary: "Each topic file is named by the memory's index, or by a topic that it leads to.",
    why: 'Only the index is loaded, so a file that nothing names is never read. The finding stands in the topic where that is checked too, and otherwise in the index.',
    examples: [
      MEMORY_INDEX.bad('a topic left out', '1:1-1:15', [LINK, 'Chunks are 8 MB']),
      MEMORY_INDEX.good('a name with no link', [LINK, 'See project_chunks.md']),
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

interface Orphans {
  index?: string;
  orphans: string[];
}

/** A file name, or the name in a `[[wiki link]]`. */
const NAME = /(?<![^\s/\\`'"([<*@:：（「,，、|])[^\s/\\`'"()[\]<>*@:：（「,，、|]+\.md\b|(?<=\[\[)[^[\]|#\n]+/gi;

/** The topics that nothing leads to, in the memory of which the file is the index or a topic. */
function orphansIn(note: Note, format: Format): Orphans {
  const { project, folder } = note;
  // The index is taken as it is being checked, which may differ from the disk.
  if (format.withRole('topic')) return orphansOf(note, format.name);
  const name = format.traits.signs?.find((sign) => sign.beside)?.beside;
  return name && project.formats.get(name).withRole('topic') ? orphansOnDisk(project)(name)(folder) : { orphans: [] };
}

const orphansOnDisk = oncePerObject((project: Project) =>
  oncePerKey((name) =>
    oncePerKey((folder): Orphans => {
      const index = project.catalog.inFolder(folder, name)[0];
      return index?.markdown ? orphansOf(index, name) : { orphans: [] };
    }),
  ),
);

function orphansOf({ project, folder, markdown, path: index }: Note, name: string): Orphans {
  const isTopic = (it: string): boolean =>
    project.formats.traitsOf(it).signs?.some(({ beside }) => beside === name) ?? false;
  const topics = project.formats.names.filter(isTopic).flatMap((it) => project.catalog.inFolder(folder, it));
  const unnamed = new Map(topics.map(({ path: file }) => [keyOf(path.basename(file!)), file!]));
  // Topics are only searched for names, so they are not parsed.
  const texts = [markdown!.source.text];
  for (const text of texts) {
    const names = [...text.matchAll(NAME)].map(([written]) => keyOf(written));
    // A name with spaces or brackets in it is not one word of the text.
    const whole = keyOf(`${text}\n`);
    const odd = [...unnamed.keys()].filter((key) => /[^\w.-]/.test(key) && whole.includes(`${key}.md`));
    for (const key of [...names, ...odd]) {
      const file = unnamed.get(key);
      const content = file && unnamed.delete(key) && orUnreadable(() => project.read(file));
      if (content instanceof Uint8Array) texts.push(decodeBytes(content));
    }
  }
  return { index, orphans: [...unnamed.values()] };
}

function keyOf(name: string): string {
  const decoded = name.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  );
  return fold(decoded).replaceAll('_', '-').replace(/\.md$/, '');
}
