// Keeps the links to and from a task document working when it moves.
import path from 'node:path';
import { type FileReference, linkedFiles, spellPath } from '../../claims/file-references.ts';
import { taskFolders } from '../../evidence/tasks.ts';
import { spanOf } from '../../markdown/entries.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { statOf } from '../../project/files.ts';
import type { Edit } from './edits.ts';

/** Where files are about to go. Paths are absolute. */
export class Moves extends Map<string, string> {
  /** The folder of the know-how file. */
  readonly home: string;

  constructor(home: string) {
    super();
    this.home = home;
  }

  /** A task that is gone from its place, and has a namesake among the finished ones, has moved already. */
  placeOf(file: string): string {
    const planned = this.get(file);
    if (planned) return planned;
    const { open, done } = taskFolders(this.home);
    const namesake = path.join(done, path.basename(file));
    return path.dirname(file) === open && !statOf(file) && statOf(namesake) ? namesake : file;
  }
}

/** Edits that make the paths in a file lead, after the moves, to what they led to before. */
export function relinked(markdown: Markdown, file: string, moves: Moves): Edit[] {
  const [from, to] = [path.dirname(file), path.dirname(moves.get(file) ?? file)];
  const follow = (reference: FileReference, oldBase: string, newBase: string): Edit[] => {
    const target = path.resolve(oldBase, reference.path);
    const place = moves.placeOf(target);
    if (place === target && oldBase === newBase) return [];
    const slash = reference.path.endsWith('/') ? '/' : '';
    return [{ ...reference.span, text: (spellPath(reference, newBase, place) || '.') + slash }];
  };
  // A path in backticks starts from the know-how file's folder, unless it opens with a dot.
  const cited = citedPaths(markdown).flatMap((it) =>
    /^\.\.?\//.test(it.path) && statOf(path.resolve(from, it.path))
      ? follow(it, from, to)
      : follow(it, moves.home, moves.home),
  );
  return [...linkedFiles(markdown).flatMap((it) => follow(it, from, to)), ...cited];
}

function citedPaths(markdown: Markdown): FileReference[] {
  return markdown.codeSpans.flatMap((node) => {
    const { start, end } = spanOf(node);
    const span = { start: start + 1, end: end - 1 };
    const isPath = node.value.includes('/') && !path.isAbsolute(node.value) && markdown.slice(span) === node.value;
    return isPath ? [{ span, path: node.value, isLink: false }] : [];
  });
}
