import { definePreset } from '../src/engine/define-preset.ts';

export default definePreset(['know-how', 'task', 'memory-guard']);
