import claudeMemory from './claude-memory.ts';
import type { HandoffPreset } from './define-preset.ts';
import execPlan from './exec-plan.ts';
import gsd from './gsd.ts';
import handoffBridge from './handoff-bridge.ts';
import learnings from './learnings.ts';
import planningWithFiles from './planning-with-files.ts';
import saveProgress from './save-progress.ts';
import skillMemory from './skill-memory.ts';

export const presets: Record<string, HandoffPreset> = {
  'save-progress': saveProgress,
  'handoff-bridge': handoffBridge,
  'skill-memory': skillMemory,
  gsd,
  'planning-with-files': planningWithFiles,
  'claude-memory': claudeMemory,
  learnings,
  'exec-plan': execPlan,
};
