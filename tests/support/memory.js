import { localDay } from '../../src/schema/dates.ts';
import { TestProject } from './project.js';

export const FILE = 'demo-know-how.md';

export function daysAgo(days) {
  const time = new Date();
  time.setDate(time.getDate() - days);
  return localDay(time);
}

export function knowHow({ rules = '1. Name the line.', lessons = 'None', index = 'None' } = {}) {
  return `# demo\n\n## Core rules\n\n${rules}\n\n## Lessons\n\n${lessons}\n\n## Task index\n\n${index}\n`;
}

export function task({ status = 'in-progress', updated = daysAgo(1), progress = 'Half of it.' } = {}) {
  const fields = `- Status: ${status}\n- Updated: ${updated}`;
  return `# A task\n\n${fields}\n\n## Goal\n\nShip it.\n\n## Progress\n\n${progress}\n\n## Decisions\n\nNone\n`;
}

export function memoryProject(files) {
  return new TestProject(files, { git: false });
}
