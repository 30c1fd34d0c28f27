export { default } from '../../dist/presets/skill-memory.js';
