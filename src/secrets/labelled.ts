import { assignedAt, findAssigned, findRestOfRow } from './assignments.ts';
import { findBelow } from './below.ts';
import type { SecretLabel } from './labels.ts';
import { findPairs } from './pairs.ts';
import type { Secret } from './secret.ts';
import { findAfter, findBefore, findLinkedWords, restOfSentence } from './sentences.ts';

/** The secrets that belong to a label: assigned to it, in its sentence, or on the lines below. */
export function findLabelled(text: string, labels: SecretLabel[]): Secret[] {
  const found: Secret[] = [];
  let coveredUntil = 0;
  labels.forEach((label, index) => {
    if (label.start < coveredUntil) return;
    const position = assignedAt(text, label);
    const [assigned] = position === undefined ? [] : findAssigned(text, label, position);
    if (assigned) {
      for (const secret of [assigned, ...findRestOfRow(text, label, assigned)]) {
        found.push(secret);
        coveredUntil = secret.end;
      }
    }

    const sentence = restOfSentence(text, label, labels[index + 1]);
    found.push(
      ...findPairs(text, label, sentence),
      ...findAfter(text, label, sentence, assigned !== undefined),
      ...findLinkedWords(text, label, sentence),
      ...findBefore(text, label, labels[index - 1]),
      ...findBelow(text, label, sentence),
    );
  });
  return found;
}
