import { relativePath } from '../base/paths.ts';
import { shorten } from '../base/text.ts';
import { openItems } from '../claims/steps.ts';
import type { Role } from '../generated/annotations.ts';
import { replaceProse, withoutFences } from '../markdown/code.ts';
import { manualLinesOf } from '../markdown/compare-notes.ts';
import { withoutComments } from '../markdown/entry-text.ts';
import type { Markdown } from '../markdown/markdown.ts';
import type { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';
import { type Document, ownText } from '../read/document.ts';
import type { Part } from '../read/parts.ts';
import { maskSecrets, printable } from '../secrets/redact.ts';

const LONGEST_EXCERPT = 500;
const LONGEST_NAME = 200;
const BLOCK_MARKS = /^[ \t>]*(?:[-|:][-|: ]*$|#{1,6} |(?:[-*+]|\d{1,3}[.)]) +(?:\[ \] )?)?/gm;
const NESTED_BULLET = /(?<![:：\n]|[:：]\*\*)\n(?=[ \t]*(?:[-*+]|\d{1,3}[.)]) )/g;
/** A joiner between two letters or symbols outside ASCII is spelling, as in Persian or an emoji. */
const INVISIBLE = /((?<=[^\0-\x7f\p{DI}])(?:\ufe0f?[\u200c\u200d](?=[^\0-\x7f\p{DI}])|\ufe0f))|\p{DI}/gu;
/** What could close or forge the wrapper that a client puts around a brief. `</dev/null` and `List<T>` cannot. */
const TAG = /<(?=\s*\/\s*[a-z][\w:.-]*(?![\w:./-])|\||(?:system|user|assistant|human|[a-z]+[-_:][\w-]+)[\s>])/gi;
const BULLET = /\n(?=(?:[-*+]|\d{1,3}[.)]) )/;

/** Document text on one line, without comments and layout marks, and fit to print. */
export function excerpt(markdown: string): string {
  const start = withoutComments(markdown).slice(0, LONGEST_EXCERPT * 4);
  const text = withoutFences(replaceProse(start, (it) => it.replaceAll('**', '')))
    .replace(NESTED_BULLET, ' ·\n')
    .replace(BLOCK_MARKS, '');
  return shorten(inert(text), LONGEST_EXCERPT);
}

/** What is still open under the role. A text that is itself a list gives each of its items. */
export function excerptsOf(document: Document, role: Role): string[] {
  return openItems(document, role).flatMap(excerptsIn);
}

export function excerptsIn(part: Part): string[] {
  const texts = part.parent?.shape.kind === 'array' ? [ownText(part)] : ownText(part).split(BULLET);
  return texts.map(excerpt).filter(Boolean);
}

/** Each line of the manual notes, whole. Whatever a person wrote there may matter, even in a comment. */
export function linesOfNotes({ source }: Markdown): string[] {
  const lines = inert(manualLinesOf(source).join('\n')).split('\n');
  return lines.flatMap((line) => shorten(line.replace(/^\s*[-*+] +/, ''), Infinity) || []);
}

/** Fit for a terminal and for a model's context. */
export function inert(text: string): string {
  // Scanned again, since taking out a mark or a character may have joined the halves of a secret.
  return defused(maskSecrets(text.replace(INVISIBLE, '$1')).text);
}

/** As `inert`, but with no scan for secrets. */
export function defused(text: string): string {
  return printable(text.replace(INVISIBLE, '$1'))
    .replace(TAG, '&lt;')
    .replace(/[\u2028\u2029]/g, ' ');
}

/** A path, branch or other outside text on one line, and fit to print. */
export function outsideName(text: string): string {
  return shorten(inert(text), LONGEST_NAME);
}

export function nameOfFile({ project, path }: Note): string {
  return path === undefined ? '<stdin>' : shown(project, path);
}

/** A path as a report shows it. */
export function shown(project: Project, file: string): string {
  return outsideName(relativePath(project.cwd, file) || '.');
}
