#!/usr/bin/env node
// Kept small, since it alone is compiled at every run. Most hook events are about other files, and need no bundle.
import { scriptsIn } from './load-bundle.ts';

const args = process.argv.slice(2);
const { bundle, hook } = scriptsIn(__dirname, require);
const isHookEvent = args[0] === 'hook' && !args.includes('--help') && !args.includes('-h');

void (isHookEvent ? hook().runHook(args.slice(1), () => bundle().loadAnswer()) : bundle().main(args)).then((status) => {
  process.exitCode ||= status;
});
