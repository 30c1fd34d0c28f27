import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../../base/text.ts';
import { addFile, dropFile, isSameText, readEditable, type Step, withPlainLineEnds } from './plan.ts';
import { presetArgument } from './preset.ts';
import type { Site } from './site.ts';

/** The last line of a file that setup wrote, with a digest of the rest, which shows whether it has been edited since. */
const MARK = /^(?:<!--|#|\/\/) Written by handoff-lint setup: (\w+).*\s*$(?![^])/m;
/** The start of each command in a skill that takes a preset. */
const TAKES_PRESET =
  /`handoff-lint (?:check|draft|finish|list|resume|save|status|memory (?:add|health|promote|tidy|task \w+))\b/g;
const PRESET = / --preset (?:"(?:[^"\\]|\\.)*"|[\w./-]+)/;

/** Without the team's preset in its commands, an agent would draft a note that the hooks then fault. */
export function planSkills(folder: string, site: Site): Step[] {
  const files = skillFiles(folder, site);
  const preset = presetArgument(site) ?? files.find((it) => it.preset)?.preset ?? '';
  return files.map(({ file, text, isEdited }) =>
    addFile(file, withMark(withPresetInCommands(text, preset), file), () => !isEdited),
  );
}

/** A skill that the user has edited stays whole. */
export function removeSkills(folder: string, site: Site): Step[] {
  const files = skillFiles(folder, site);
  const edited = new Set(files.filter(({ isEdited }) => isEdited).map(({ skill }) => skill));
  return files.flatMap(({ file, skill }) => dropFile(file, () => !edited.has(skill)));
}

export function withPresetInCommands(text: string, argument: string): string {
  return text.replace(TAKES_PRESET, (command) => command + argument);
}

export function withMark(text: string, file: string): string {
  const mark = `Written by handoff-lint setup: ${digest(withPlainLineEnds(text))}`;
  return `${text}\n${{ '.md': `<!-- ${mark} -->`, '.js': `// ${mark}` }[path.extname(file)] ?? `# ${mark}`}\n`;
}

export function isUnedited(text: string): boolean {
  return MARK.exec(text)?.[1] === digest(withPlainLineEnds(text.replace(MARK, '')));
}

/** Each file of our skills: its place in the project, our text, and what the project's copy has of its own. */
function skillFiles(skillsFolder: string, { root, packageRoot }: Site) {
  const source = path.join(packageRoot, 'skills');
  return fs
    .readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((name) => fs.statSync(path.join(source, name)).isFile())
    .sort()
    .map((name) => {
      const file = path.join(root, skillsFolder, name);
      const text = fs.readFileSync(path.join(source, name), 'utf8');
      const found = readEditable(file) ?? text;
      const preset = PRESET.exec(found)?.[0] ?? '';
      const isEdited = !isUnedited(found) && !isSameText(found.replace(MARK, ''), withPresetInCommands(text, preset));
      return { skill: name.split(path.sep)[0], file, text, preset: isEdited ? '' : preset, isEdited };
    });
}
