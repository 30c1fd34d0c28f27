import { once } from '../../base/memo.ts';
import type { Role } from '../../generated/annotations.ts';
import { Document } from '../../read/document.ts';
import { fallbackFormat, isBuiltIn } from '../../schema/format.ts';

/** The reading to ask for each role. What a user's own schema does not read is read as in a note with none. */
export function readersOf(document: Document): (role: Role) => Document {
  const { format, markdown, layout, parts } = document;
  const isEnough = isBuiltIn(format.schema) || format.traits.loose === true || format.traits.kind === 'memory';
  if (isEnough || format.withRole('step')) return () => document;

  const freeform = once(() => new Document(markdown, fallbackFormat()));
  // Of a section that repeats, the schema reads only the first, which need not be the latest.
  const unread = layout.sections.flatMap(({ use, shape }) => (use === 'duplicate' ? shape!.all() : []));
  return (role) => {
    const [first, ...others] = parts.filter(({ shape }) => shape.role === role && !unread.includes(shape));
    if (!first) return freeform().parts.some(({ shape }) => shape.role === role) ? freeform() : document;
    if (role !== 'next-action' || others.length === 0) return document;
    // A schema cannot say that "Next action" comes before the "Remaining work" above it.
    const start = freeform().withRole(role)[0]?.span.start ?? -1;
    return others.some(({ anchor, span }) => anchor.start <= start && start < span.end) ? freeform() : document;
  };
}
