import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of the running package: the one above dist/, wherever in there this code lies. */
export function packageRoot(): string {
  // In the command's bundle this is a path.
  const url = import.meta.url;
  const file = url.startsWith('file:') ? fileURLToPath(url) : url;
  return file.slice(0, file.lastIndexOf(`${path.sep}dist${path.sep}`));
}
