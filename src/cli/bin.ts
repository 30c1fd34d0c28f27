#!/usr/bin/env node
// Kept small: most hook events are about other files, and end here.
import { runHook } from '../hosts/agents/hook.ts';
import { loadBundle } from './load-bundle.ts';

const args = process.argv.slice(2);
const load = () => loadBundle(__dirname, require);
const isHookEvent = args[0] === 'hook' && !args.includes('--help') && !args.includes('-h');

void (isHookEvent ? runHook(args.slice(1), () => load().loadAnswer()) : load().main(args)).then((status) => {
  process.exitCode ||= status;
});
