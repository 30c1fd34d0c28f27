import { definePreset } from './define-preset.ts';

export default definePreset({ schemas: ['gsd-state', 'gsd-continue'] });
