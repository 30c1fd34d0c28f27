import fs from 'node:fs';
import path from 'node:path';
import type { Client } from '../agents/clients/client.ts';
import { addFile, dropFile, isSameText, plainText, readText, type Step } from './plan.ts';
import type { Site } from './site.ts';

/** How the SHA-256 of each skill file of an earlier release begins. */
const RELEASED = new Set(['8e721a10b62d95e5', '96ddcd8968b679f6', 'fc9fbbede07abbfc', '26bb1c739baacb4c']);

export function planSkills(client: Client, site: Site): Step[] {
  return skillFiles(client, site).map(({ file, text }) => addFile(file, text, isReleased));
}

/** A skill that the user has edited stays whole. */
export function removeSkills(client: Client, site: Site): Step[] {
  const files = skillFiles(client, site);
  const isEdited = ({ file, text }: (typeof files)[number]): boolean => {
    const found = readText(file) ?? text;
    return !isSameText(found, text) && !isReleased(found);
  };
  const edited = new Set(files.filter(isEdited).map(({ skill }) => skill));
  return files.flatMap(({ file, skill }) => dropFile(file, () => !edited.has(skill)));
}

function isReleased(text: string): boolean {
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  return RELEASED.has(hash.update(plainText(text)).digest('hex').slice(0, 16));
}

function skillFiles({ skillsFolder }: Client, { root, packageRoot }: Site) {
  const source = path.join(packageRoot, 'skills');
  return fs
    .readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((name) => fs.statSync(path.join(source, name)).isFile())
    .sort()
    .map((name) => ({
      skill: name.split(path.sep)[0],
      file: path.join(root, skillsFolder, name),
      text: fs.readFileSync(path.join(source, name), 'utf8'),
    }));
}
