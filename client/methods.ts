import type { PatchingMethods } from './patching/index.ts';
import type { ServiceMethods } from './services/services.ts';

/**
 * Every request that Sightline's client answers, by its name on the wire. The types come from the functions
 * that answer, so the host's `AppSession.request` cannot disagree with the page. To add a group of methods,
 * pass it to `Client.define` and add its type here.
 */
export type PageMethods = ServiceMethods & PatchingMethods;
