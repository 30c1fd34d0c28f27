// The worker thread's entry point.
import { createUnifiedLanguageServer } from 'unified-language-server';

createUnifiedLanguageServer({
  configurationSection: 'handoff-lint',
  // A URL and not a package's name, which would be sought in the workspace: opening a folder runs none of its code.
  processorName: new URL('processor.js', import.meta.url).href,
});
