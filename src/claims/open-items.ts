import type { Role } from '../generated/annotations.ts';
import type { Document } from '../read/document.ts';
import type { Part } from '../read/parts.ts';

const TICKED_BOX = /\[[xX]\][ \t]+$/;
const CROSSED_OFF = /^\**(?:~~|[✅✔✓☑])/;

/** The parts with the role that are not ticked, struck out or given the status done. */
export function openItems(document: Document, role: Role): Part[] {
  return document.withRole(role).filter((part) => {
    const { start } = part.anchor;
    const before = document.markdown.slice({ start: Math.max(start - 8, 0), end: start });
    return !TICKED_BOX.test(before) && !CROSSED_OFF.test(part.text) && document.textOf('status', part) !== 'done';
  });
}
