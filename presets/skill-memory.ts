import { definePreset } from '../src/preset/define-preset.ts';

export default definePreset(['know-how', 'task', 'memory-guard']);
