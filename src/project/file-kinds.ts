// Which files are work.
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { asFields, type Fields } from '../base/fields.ts';
import { lastNameOf } from '../base/paths.ts';
import { escapeRegExp } from '../base/text.ts';

/** `build` is a manifest or a makefile, `data` any other file that a program may read, `other` a picture, log or editor setting. */
export type FileKind = 'source' | 'build' | 'data' | 'prose' | 'other';

const SOURCE_EXTENSIONS = new Set(tools.sourceExtensions);
const BUILD_NAMES = new Set([...tools.manifests, ...tools.makefiles, ...tools.sourceNames]);
const OTHER_ENDING =
  /\.(?:png|jpe?g|gif|webp|ico|pdf|docx?|pptx?|xlsx?|mp[34]|log)$|(?<!CMakeLists|requirements[\w-]{0,20})\.txt$/i;
const OTHER_NAME = new RegExp(`(?:^|/)(?:${tools.notCode.map(escapeRegExp).join('|')})(?:/|$)`);

/** By its path alone, with forward slashes. */
export function classify(file: string): FileKind {
  const dot = file.lastIndexOf('.');
  const extension = dot < 0 ? '' : file.slice(dot + 1).toLowerCase();
  if (extension === 'md' || extension === 'markdown') return 'prose';
  if (OTHER_NAME.test(file)) return 'other';
  if (SOURCE_EXTENSIONS.has(extension)) return 'source';
  return OTHER_ENDING.test(file) ? 'other' : BUILD_NAMES.has(lastNameOf(file)) ? 'build' : 'data';
}

export function isSource(file: string): boolean {
  return classify(file) === 'source';
}

/** Whether a change to such a file may change how a check ends. */
export function isCode(kind: FileKind): boolean {
  return kind !== 'prose' && kind !== 'other';
}

/** Whether an untracked file, by its path from the root, is one that a person wrote for the project to run. */
export function isNewWork(file: string): boolean {
  const folders = file.split('/').slice(0, -1);
  if (tools.outputFolders.includes(folders[0] ?? '') || folders.some((it) => tools.dependencyFolders.includes(it)))
    return false;
  return isProgram(file);
}

/** Whether people write it, and no run does. */
export function isProgram(file: string): boolean {
  return ['source', 'build'].includes(classify(file));
}

/** Those of a package.json, with the version that it asks for. */
export function dependenciesOf({ dependencies, devDependencies, optionalDependencies }: Fields): Fields {
  return { ...asFields(dependencies), ...asFields(devDependencies), ...asFields(optionalDependencies) };
}
