import { definePreset } from './define-preset.ts';

export default definePreset({ schemas: ['memory-topic', 'memory-index'] });
