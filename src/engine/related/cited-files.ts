// The files of the project that a note cites.
import path from 'node:path';
import { type Citation, citationsOf } from '../../claims/citations.ts';
import { spellPath } from '../../claims/file-references.ts';
import type { Note } from '../../project/note.ts';
import { fileAtBase, filesCalled, type Place } from '../../project/tree.ts';
import type { Document } from '../../read/document.ts';
import type { Finding } from '../rule.ts';

/** Those that it gives the whole path of, from the repository's root. Starts no process. */
export function filesCitedInFull(note: Note): string[] {
  const place = note.place;
  return [...new Set(citationsOf(note.document).flatMap((it) => fileAtBase(it.path, place) ?? []))];
}

/** Makes a test of whether the note cites a file, by its path or by an end of it that fits no other file. */
export function citesFile(note: Note): (file: string) => boolean {
  const { document } = note;
  const place = note.place;
  const byName = new Map<string, Set<string>>();
  for (const { path: written, span } of citationsOf(document)) {
    const name = path.posix.basename(written);
    if (!document.isInEarlierEntry(span.start)) byName.set(name, (byName.get(name) ?? new Set<string>()).add(written));
  }
  const spans = new Set(document.markdown.codeSpans.map(({ value }) => value));
  return (file) =>
    spans.has(file) ||
    [...(byName.get(path.posix.basename(file)) ?? [])].some((written) => {
      const files = filesCalled(written, place);
      if (files.length > 0) return files.length === 1 && files[0] === file;
      return place.bases.some((base) => place.tree.relative(path.join(base, written)) === file);
    });
}

/** The edit that makes a citation lead to a file, given from the root. None for a name that could be taken for markup. */
export function pathFix(
  citation: Citation,
  file: string,
  { markdown }: Document,
  { tree, bases }: Place,
): Finding['fix'] {
  const { span, kind } = citation;
  const written = markdown.slice(span);
  if (kind === 'link') {
    const text = spellPath({ ...citation, isLink: true }, bases[0]!, path.join(tree.root, file));
    return /[:：]/.test(written) ? undefined : { ...span, text };
  }
  const [at, isInCode] = [written.indexOf(citation.path), written.startsWith('`')];
  const isSafe = isInCode ? !/[`|\s\p{Cc}]/u.test(file) : /^[\w./-]+$/.test(file) && !/\b_|_\b/.test(file);
  // A listing or a command takes its names from a folder of its own.
  if (
    at < 0 ||
    !isSafe ||
    kind === 'named' ||
    written[at - 1] === '/' ||
    (!isInCode && markdown.isVerbatim(span.start))
  )
    return undefined;
  return { start: span.start + at, end: span.start + at + citation.path.length, text: file };
}
