import { definePreset } from './define-preset.ts';

export default definePreset({ schemas: ['know-how', 'task', 'memory-guard'] });
