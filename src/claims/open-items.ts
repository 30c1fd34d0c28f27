import type { Role } from '../generated/annotations.ts';
import { type Document, ownText } from '../read/document.ts';
import type { Part } from '../read/parts.ts';

const TICKED_BOX = /\[[xX]\][ \t]+$/;
const CROSSED_OFF = /^\**(?:~~|[✅✔✓☑])/;

/** The parts with the role that are not ticked, struck out or given the status done. A phase gives its own steps. */
export function openItems(document: Document, role: Role, within?: Part): Part[] {
  return document.withRole(role, within).flatMap((part) => {
    const { start } = part.anchor;
    const before = document.markdown.slice({ start: Math.max(start - 8, 0), end: start });
    const [status] = document.withRole('status', part).filter((it) => it === part || !isInList(it, part));
    const done = status?.shape.schema['x-checkbox']?.checked;
    if (TICKED_BOX.test(before) || CROSSED_OFF.test(part.text)) return [];
    if (status && ['done', done].includes(ownText(status))) return [];
    if (!part.shape.properties.some((it) => it.role === role)) return part;
    const steps = part.children.flatMap((it) => (it.shape.role === role ? openItems(document, role, it) : []));
    // With neither an open step nor a status, nothing says that it is still to do.
    return steps.length > 0 || !status ? steps : part;
  });
}

function isInList({ parent }: Part, top: Part): boolean {
  return parent !== undefined && parent !== top && (parent.shape.kind === 'array' || isInList(parent, top));
}
