import path from 'node:path';

const INSTRUCTION_FILE = /^(?:CLAUDE|AGENTS|GEMINI|CODEBUDDY|SKILL)(?:\.local|\.override)?\.md$/i;

/** What an agent takes its orders from is a person's to change. */
export function isInstructionFile(file: string): boolean {
  return INSTRUCTION_FILE.test(path.basename(file));
}
