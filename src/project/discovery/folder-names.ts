// What a folder's name says of the notes in it.
import { words } from '../../language/languages.ts';

/** Whether a folder of this name holds samples, others' code or old copies, and so no handoff of the present work. */
export function isNotCurrent(name: string): boolean {
  return words('folders.notCurrent').has(bareName(name));
}

/** Whether a folder of this name holds notes on the folder above it, as `docs` or `.claude` does. */
export function isForNotes(name: string): boolean {
  return name.startsWith('.') || words('folders.notes').has(bareName(name));
}

function bareName(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/^[._]+|__$/g, '');
}
