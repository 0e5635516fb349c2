import { start } from './start.ts';

// A server-side render imports this too.
if (typeof document !== 'undefined') start();
