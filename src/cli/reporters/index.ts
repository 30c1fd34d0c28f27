import type { CheckedFile } from './checked-file.ts';
import { reportJson } from './json.ts';
import { reportText } from './text.ts';

export type Reporter = (files: CheckedFile[], options: { quiet: boolean }) => void;

export const reporters: Record<string, Reporter> = {
  text: reportText,
  json: reportJson,
};
