import path from 'node:path';
import type { Role, Sign } from '../../generated/annotations.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { Document } from '../../read/document.ts';
import { FALLBACK_NAME, fallbackFormat, type Format } from '../../schema/format.ts';
import { keyOf, readName } from '../../schema/names.ts';
import type { Shape } from '../../schema/shape.ts';
import { baseFolder, type Formats } from '../formats.ts';
import type { Note } from '../note.ts';

/**
 * How the file came to be checked. `named`: on purpose, so it always gets a schema. `found`: in a folder, an editor
 * or a commit, so only if its name or the config makes it a handoff. `remark`: only if a preset knows it.
 */
export type Reach = 'named' | 'found' | 'remark';

const WORK: (Role | undefined)[] = ['branch', 'commit', 'in-progress', 'next-action', 'blocked', 'ruled-out'];

/** The schema that a file gets, or undefined when it is not ours to check. */
export function chooseFormat(note: Note, reach: Reach): Format | undefined {
  const { project, config, path: file } = note;
  const { formats } = project;
  if (file !== undefined && config.ignores(file)) return undefined;
  const configured = file && project.catalog.configured(file);
  const byName = file === undefined ? [] : candidatesFor(file, formats);
  if (reach === 'found' && !configured && byName.length === 0) return undefined;
  // A template may lie among the files that it describes.
  if (reach !== 'named' && file && project.catalog.isItsOwnSchema(file)) return undefined;
  if (project.options.schema !== undefined) return project.formatNamed(project.options.schema);
  if (configured) return configured;

  const hasSigns = (name: string): boolean => showsSigns(note, name, byName.includes(name));
  const isDraft = (name: string): boolean => byName.length === 0 && hasAllSections(note, formats.get(name));
  const { preferred } = formats;
  const alike = preferred.filter((name) => byName.includes(name));
  const isNameEnough = (name: string): boolean => !formats.traitsOf(name).signs?.some((sign) => sign.fileName);
  const preset = alike.find(isNameEnough) ?? preferred.find(hasSigns) ?? preferred.find(isDraft);
  // A file without the sign of its format may still be a note with no template.
  const isFree = alike.length > 0 && byName.includes(FALLBACK_NAME);
  const name =
    preset ?? ((reach === 'named' && !isFree) || file === undefined ? (alike[0] ?? preferred[0]) : undefined);
  if (name !== undefined) return formats.get(name);
  // A preset of rules alone is for every handoff.
  if (reach === 'remark') return preferred.length > 0 ? undefined : chooseFormat(note, file ? 'found' : 'named');

  const detected = formats.names.find(hasSigns);
  if (detected) return formats.get(detected);
  return reach === 'named' || (byName.includes(FALLBACK_NAME) && !isNamesake(note)) ? fallbackFormat() : undefined;
}

/** A CONTINUITY.md may be about a business or a film. */
function isNamesake(note: Note): boolean {
  const format = fallbackFormat();
  const name = path.basename(note.path!).toLowerCase();
  const isLoose = new RegExp(format.traits.looseNames!).test(name) && !/handoffs?$/i.test(note.folder);
  if (!isLoose && !format.traits.commonNames?.includes(name)) return false;
  const isNote = (markdown: Markdown | undefined): boolean =>
    markdown !== undefined &&
    ((!isLoose && markdown.codeSpans.length > 0) ||
      new Document(markdown, format).parts.some(
        ({ shape, isGuessed }) => WORK.includes(shape.role) && !(isLoose && isGuessed),
      ));
  return note.markdown !== undefined && !isNote(note.markdown) && !isNote(note.previous);
}

/** A file with a handoff's name is one, even in a folder of plans or memories. */
function candidatesFor(file: string, formats: Formats): string[] {
  const names = formats.namedLike(file);
  return names.includes(FALLBACK_NAME) ? names.filter((name) => !formats.traitsOf(name).kind) : names;
}

/** The previous version counts too, so that wrecking a file cannot turn its checks off. */
function showsSigns(note: Note, name: string, isNamedAlike: boolean): boolean {
  const { project } = note;
  const format = (): Format => project.formats.get(name);
  return (project.formats.traitsOf(name).signs ?? []).some((sign) => {
    if ((sign.fileName ?? sign.beside) && !isNamedAlike) return false;
    const home = (): string => (sign.fileName ? note.folder : baseFolder(note.path!, format())!);
    if (sign.beside && project.catalog.inFolder(home(), sign.beside).length === 0) return false;
    if (!(sign.headings ?? sign.requiredSections ?? sign.openingSections ?? sign.notes ?? sign.text)) return true;
    const shows = (markdown: Markdown | undefined): boolean => markdown !== undefined && holds(markdown, sign, format);
    return shows(note.markdown) || (note.previous !== note.markdown && shows(note.previous));
  });
}

/** A format that is known by its place shows under another name by having all of its required sections. */
function hasAllSections({ markdown }: Note, format: Format): boolean {
  const requiredSections = format.sections.filter((it) => it.isRequired).length;
  return requiredSections > 0 && markdown !== undefined && holds(markdown, { requiredSections }, () => format);
}

function holds(markdown: Markdown, sign: Sign, format: () => Format): boolean {
  const { headings, requiredSections = 0, openingSections = 0, notes, text } = sign;
  if (text && !new RegExp(text).test(markdown.text)) return false;
  if ((notes && markdown.notes.markers.length === 0) || markdown.headings.length < requiredSections) return false;
  const titles = markdown.headings.map((heading) => markdown.titleOf(heading));
  if (headings) {
    const keys = headings.map(keyOf);
    if (!titles.some((title) => readName(title).keys.some((key) => keys.includes(key)))) return false;
  }
  if (openingSections > 0 && !opensWith(markdown, titles, openingSections, format)) return false;
  if (requiredSections === 0) return true;
  const { root } = format();
  const matches = titles.map((title) => root.findSection(title));
  return new Set(matches.flatMap((it) => (it?.shape.isRequired && !it.weak ? it.shape : []))).size >= requiredSections;
}

/** Front matter may stand for a first section of metadata, by having all of its required fields. */
function opensWith({ frontMatter }: Markdown, titles: string[], count: number, format: () => Format): boolean {
  if (titles.length < count - 1) return false;
  const { root, sections } = format();
  const found = new Set(
    titles.map((title) => root.findSection(title)).flatMap((it) => (it && !it.weak ? it.shape : [])),
  );
  const first = sections[0];
  const keys = frontMatter?.entries.map(({ label = '' }) => first?.findField(label)?.shape);
  const isInFrontMatter =
    keys && first?.schema['x-metadata'] && first.properties.every((it) => !it.isRequired || keys.includes(it));
  const order = [...new Set(isInFrontMatter ? [first, ...found] : found)];
  const isPlaced = ({ schema }: Shape): boolean => !schema['x-anywhere'];
  return sections
    .filter(isPlaced)
    .slice(0, count)
    .every((section, index) => order.filter(isPlaced)[index] === section);
}
