import type { Project } from '../../project/project.ts';
import { type CheckedFile, reportJson } from './checked-file.ts';
import { reportGithub } from './github.ts';
import { reportSarif } from './sarif.ts';
import { reportText } from './text.ts';

export type Reporter = (files: CheckedFile[], options: { quiet: boolean; changed?: boolean; project: Project }) => void;

export const reporters: Record<string, Reporter> = {
  text: reportText,
  json: reportJson,
  sarif: reportSarif,
  github: reportGithub,
};
