import fs from 'node:fs';

const read = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

/** The built-in formats, by name. */
export function formatSchemas() {
  const files = fs.readdirSync('schemas').filter((file) => file.endsWith('.schema.json'));
  return Object.fromEntries(files.sort().map((file) => [file.replace('.schema.json', ''), read(`schemas/${file}`)]));
}

export function toolingSchema(name) {
  return read(`schemas/tooling/${name}.schema.json`);
}
