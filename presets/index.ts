import type { HandoffPreset } from './define-preset.ts';
import handoffBridge from './handoff-bridge.ts';
import saveProgress from './save-progress.ts';
import skillMemory from './skill-memory.ts';

export const presets: Record<string, HandoffPreset> = {
  'save-progress': saveProgress,
  'handoff-bridge': handoffBridge,
  'skill-memory': skillMemory,
};
