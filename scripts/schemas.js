import fs from 'node:fs';

const read = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

/** The built-in formats, by name. The strict ones come first, so that a search among them prepares no other. */
export function formatSchemas() {
  const files = fs.readdirSync('schemas').filter((file) => file.endsWith('.schema.json'));
  const entries = files.sort().map((file) => [file.replace('.schema.json', ''), read(`schemas/${file}`)]);
  const rank = ([, schema]) => Number(schema['x-document'].lenient ?? false);
  return Object.fromEntries(entries.sort((a, b) => rank(a) - rank(b)));
}

export function toolingSchema(name) {
  return read(`schemas/tooling/${name}.schema.json`);
}
