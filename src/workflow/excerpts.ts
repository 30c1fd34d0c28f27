import { type Document, ownText } from '../read/document.ts';
import { withoutComments } from '../markdown/entry-text.ts';
import type { Part } from '../read/parts.ts';
import { relativePath } from '../project/files.ts';
import type { Subject } from '../project/subject.ts';
import { redact } from '../secrets/redact.ts';
import { shorten } from '../base/text.ts';
import { openItems } from '../claims/open-items.ts';
import type { Role } from '../generated/annotations.ts';

const LONGEST_EXCERPT = 500;
const LONGEST_NAME = 200;
const BLOCK_MARKS = /^[ \t>]*(?:```.*|~~~.*|[-|:][-|: ]*$|#{1,6} |(?:[-*+]|\d{1,3}[.)]) +(?:\[ \] )?)?/gm;
const NESTED_BULLET = /(?<![:：\n]|[:：]\*\*)\n(?=[ \t]*(?:[-*+]|\d{1,3}[.)]) )/g;
const BULLET = /\n(?=(?:[-*+]|\d{1,3}[.)]) )/;

/** Document text on one line, without comments and layout marks, and fit to print. */
export function excerpt(markdown: string): string {
  const text = withoutComments(markdown)
    .slice(0, LONGEST_EXCERPT * 4)
    .replace(NESTED_BULLET, ' ·\n')
    .replace(BLOCK_MARKS, '')
    .replace(/(`[^`\n]*`)|\*\*/g, '$1');
  // Scanned again, since taking out a mark may have joined the halves of a secret.
  return shorten(redact(text), LONGEST_EXCERPT);
}

/** What is still open under the role. A text that is itself a list gives each of its items. */
export function excerptsOf(document: Document, role: Role): string[] {
  const textsOf = (part: Part): string[] =>
    part.parent?.shape.kind === 'array' ? [ownText(part)] : ownText(part).split(BULLET);
  return openItems(document, role).flatMap(textsOf).map(excerpt).filter(Boolean);
}

/** A path, branch or other outside text on one line, and fit to print. */
export function outsideName(text: string): string {
  return shorten(redact(text), LONGEST_NAME);
}

export function nameOfFile({ project, path }: Subject): string {
  return path === undefined ? '<stdin>' : outsideName(relativePath(project.cwd, path));
}
