// For a folder that carries the command to where nothing is installed: the plugin, and the VS Code extension.
import fs from 'node:fs';
import path from 'node:path';

export const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

export function copyCommand(folder) {
  const copy = (part, filter) =>
    fs.cpSync(part, path.join(folder, part), { recursive: true, dereference: true, filter });
  // A code cache serves one Node, which need not be the one there.
  copy('dist/bin', (file) => !file.endsWith('.cache'));
  // The native parser for this platform, where the bundle looks for it. Elsewhere the fallback parser takes over.
  for (const part of ['node_modules/satteri/package.json', 'node_modules/@bruits'].filter(fs.existsSync)) copy(part);
}

/** The licence texts of the command's dependencies, and of the packages that `files` belong to. */
export function licences(files = []) {
  return Object.entries(readJson('package-lock.json').packages)
    .filter(([at]) => at.startsWith('node_modules/') && fs.existsSync(at))
    .filter(([at, { dev }]) => !dev || files.some((file) => file.startsWith(`${at}/`)))
    .flatMap(([at]) => {
      const file = fs.readdirSync(at).find((each) => /^licen[cs]e/i.test(each));
      return file ? `${at.split('node_modules/').at(-1)}\n\n${fs.readFileSync(path.join(at, file), 'utf8')}` : [];
    })
    .join('\n\n---\n\n');
}
