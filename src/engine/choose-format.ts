import path from 'node:path';
import type { Sign } from '../generated/annotations.ts';
import { schemas } from '../generated/schemas.js';
import type { Markdown } from '../markdown/markdown.ts';
import { builtInFormat, builtInNames, fallbackFormat, type Format } from '../schema/format.ts';
import { keyOf, readName } from '../schema/names.ts';
import { baseFolder, formatsNamedLike } from '../project/file-names.ts';
import type { Project } from '../project/project.ts';
import { Subject } from '../project/subject.ts';

export interface Selection {
  /** The schemas of the presets in use, in order. */
  presetSchemas?: string[];
  /**
   * How the file came to be checked. `named`: on purpose, so it always gets a schema. `found`: in a folder, an editor
   * or a commit, so only if its name or the config makes it a handoff. `remark`: only if a preset knows it.
   */
  reach: 'named' | 'found' | 'remark';
}

/** The schema that a file gets, or undefined when it is not ours to check. */
export function chooseFormat(subject: Subject, { presetSchemas = [], reach }: Selection): Format | undefined {
  const { project, config, path: file } = subject;
  if (file !== undefined && config.ignores(file)) return undefined;
  const configured = file && config.schemaFor(file);
  const byName = file === undefined ? [] : formatsNamedLike(file);
  if (reach === 'found' && !configured && byName.length === 0) return undefined;
  // A template may lie among the files that it describes.
  const schemaFile = project.options.schema ?? (configured && path.resolve(config.folder, configured));
  if (reach !== 'named' && schemaFile && project.resolve(schemaFile) === file) return undefined;
  if (project.options.schema !== undefined) return project.formatNamed(project.options.schema);
  if (configured) return project.formatNamed(configured, config.folder);

  const hasSigns = (name: string): boolean => showsSigns(subject, name);
  const isDraft = (name: string): boolean => byName.length === 0 && hasAllSections(subject, name);
  const preset =
    presetSchemas.find((name) => byName.includes(name)) ?? presetSchemas.find(hasSigns) ?? presetSchemas.find(isDraft);
  const name = preset ?? (reach === 'named' || file === undefined ? presetSchemas[0] : undefined);
  if (name !== undefined) return builtInFormat(name);
  if (reach === 'remark') return undefined;

  const detected = builtInNames.find(hasSigns);
  if (detected) return builtInFormat(detected);
  return reach === 'named' || byName.includes(fallbackFormat().name) ? fallbackFormat() : undefined;
}

/** The files directly in a folder that get the named built-in schema. */
export function filesOfFormat(project: Project, folder: string, name: string): string[] {
  return project
    .list(folder)
    .map((entry) => path.join(folder, entry.name))
    .filter((file) => baseFolder(file, name) !== undefined)
    .filter((file) => chooseFormat(new Subject(project, file), { reach: 'found' })?.name === name);
}

/** The previous version counts too, so that wrecking a file cannot turn its checks off. */
function showsSigns(subject: Subject, name: string): boolean {
  return (schemas[name]!['x-document']?.signs ?? []).some((sign) => {
    if (sign.fileName ?? sign.beside) {
      const folder = subject.path && baseFolder(subject.path, name);
      if (!folder || (sign.beside && !hasNeighbour(subject.project, folder, sign.beside))) return false;
    }
    if (!(sign.headings ?? sign.requiredSections ?? sign.notes)) return true;
    const shows = (markdown: Markdown | undefined): boolean => markdown !== undefined && holds(markdown, sign, name);
    return shows(subject.markdown) || (subject.previous !== subject.markdown && shows(subject.previous));
  });
}

/** A format that is known by its place shows under another name by having all of its required sections. */
function hasAllSections({ markdown }: Subject, name: string): boolean {
  const requiredSections = builtInFormat(name).sections.filter((it) => it.isRequired).length;
  return requiredSections > 0 && markdown !== undefined && holds(markdown, { requiredSections }, name);
}

const neighbours = new WeakMap<Project, Map<string, boolean>>();

function hasNeighbour(project: Project, folder: string, name: string): boolean {
  const known = neighbours.get(project) ?? new Map<string, boolean>();
  neighbours.set(project, known);
  const key = `${name}:${folder}`;
  if (!known.has(key)) known.set(key, filesOfFormat(project, folder, name).length > 0);
  return known.get(key)!;
}

function holds(markdown: Markdown, { headings, requiredSections = 0, notes }: Sign, name: string): boolean {
  if ((notes && markdown.notes.markers.length === 0) || markdown.headings.length < requiredSections) return false;
  const titles = markdown.headings.map((heading) => markdown.titleOf(heading));
  if (headings) {
    const keys = headings.map(keyOf);
    if (!titles.some((title) => readName(title).keys.some((key) => keys.includes(key)))) return false;
  }
  if (requiredSections === 0) return true;
  const { root } = builtInFormat(name);
  const matches = titles.map((title) => root.findSection(title));
  return new Set(matches.flatMap((it) => (it?.shape.isRequired && !it.weak ? it.shape : []))).size >= requiredSections;
}
