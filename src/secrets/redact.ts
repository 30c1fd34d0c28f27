import { replaceSpans } from '../base/text.ts';
import { withinTime } from '../base/time-limit.ts';
import { findSecrets, type Secret } from './scan.ts';

/** Stands in for each character of a secret. A Unicode noncharacter, so no document holds it by chance. */
export const MASK = '\uFDD0';
export const REDACTED = '[redacted]';
const MASKED_RUN = /\uFDD0+(?:\n\uFDD0+)*/g;
// eslint-disable-next-line no-control-regex
const CONTROL_CHARACTERS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
/** A shorter value turns up in ordinary text by chance. */
const SHORTEST_REPEAT = 6;

/** Hides every secret and keeps every position. Documents are parsed in this form, so no rule can quote a secret. */
export function maskSecrets(text: string, allowed: RegExp[] = []): { text: string; secrets: Secret[] } {
  const found = withoutAllowed(findSecrets(text), allowed, ({ start, end }) => text.slice(start, end));
  if (found.length === 0) return { text, secrets: found };
  const secrets = withRepeats(text, found);
  const mask = (secret: string): string => secret.replace(/[^\n]+/g, (line) => MASK.repeat(line.length));
  return { text: replaceSpans(text, secrets, mask), secrets };
}

export function withoutAllowed(secrets: Secret[], allowed: RegExp[], valueOf: (secret: Secret) => string): Secret[] {
  if (allowed.length === 0 || secrets.length === 0) return secrets;
  return withinTime('an "allow" pattern of no-secrets', () =>
    secrets.filter((secret) => !allowed.some((it) => it.test(valueOf(secret)))),
  );
}

/** Text that came from a masked document, as people should see it. */
export function labelMasks(text: string): string {
  return text.replace(MASKED_RUN, REDACTED);
}

/** Makes any text fit to print: no secret, and no character that a terminal would obey. */
export function redact(text: string): string {
  return printable(maskSecrets(text).text);
}

/** As `redact`, for text that came from a masked document. */
export function printable(text: string): string {
  return labelMasks(text).replace(CONTROL_CHARACTERS, '\uFFFD');
}

/** A password is known by its label, but is just as secret where it stands again without one. */
function withRepeats(text: string, found: Secret[]): Secret[] {
  const kinds = new Map<string, string>();
  const lengthsByOpening = new Map<string, Set<number>>();
  for (const { kind, start, end } of found) {
    if (end - start < SHORTEST_REPEAT) continue;
    const opening = text.slice(start, start + SHORTEST_REPEAT);
    kinds.set(text.slice(start, end), kind);
    lengthsByOpening.set(opening, (lengthsByOpening.get(opening) ?? new Set<number>()).add(end - start));
  }

  const secrets: Secret[] = [];
  let position = 0;
  for (const next of [...found, undefined]) {
    const limit = next?.start ?? text.length;
    for (; position < limit; position++) {
      for (const length of lengthsByOpening.get(text.slice(position, position + SHORTEST_REPEAT)) ?? []) {
        const kind = position + length <= limit && kinds.get(text.slice(position, position + length));
        if (!kind) continue;
        secrets.push({ kind, start: position, end: position + length });
        position += length - 1;
        break;
      }
    }
    if (next) secrets.push(next);
    position = next?.end ?? position;
  }
  return secrets;
}
