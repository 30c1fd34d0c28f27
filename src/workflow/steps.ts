import { type Document, ownText } from '../read/document.ts';
import { excerpt } from './excerpts.ts';

/** The text of each step that has the status. */
export function stepsWithStatus(document: Document, status: string): string[] {
  return document
    .withRole('step')
    .filter((step) => document.textOf('status', step) === status)
    .map((step) => excerpt(ownText(step)));
}
