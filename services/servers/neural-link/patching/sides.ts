// Makes one fresh tab run an app with its patches or without them, and leaves every other tab as it is.
import { overlaysKey } from '../../../apps/sources/sources.ts';
import type { PageAddress } from '../../../apps/sources/types.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Page } from '../../browser/page/page.ts';
import type { DevServer } from './dev-servers/dev-server.ts';
import { labelOf, type PatchedFile } from './patch.ts';
import type { Patches } from './patches.ts';

interface Comparable {
  server: DevServer;
  labels: string[];
  file: PatchedFile;
  /** Whether the dev server itself gives the patched text, because of the plugin or a save. */
  isServed: boolean;
}

/** The patches in force in these pages, or else the ones that were last saved from them. */
export function comparablePatches(patches: Patches, places: PageAddress[]): Comparable[] {
  const keys = new Set(places.map(overlaysKey));
  const origins = new Set(places.map(({ url }) => new URL(url).origin));
  const sets = [...patches.sets].flatMap(([key, { server, files, transport, released, unsaved }]) =>
    server && (keys.has(key) || (key === server.base && origins.has(new URL(key).origin)))
      ? { server, files, transport, released, unsaved }
      : [],
  );
  const describe = (server: DevServer, file: PatchedFile, isServed: boolean): Comparable => ({
    server,
    labels: file.patches.map((patch) => labelOf(file, patch)),
    file,
    isServed,
  });
  const inForce = sets.flatMap(({ server, files, transport }) =>
    [...files.values()].map((file) => describe(server, file, transport.reach !== 'this tab')),
  );
  if (inForce.length > 0) return inForce;
  return sets.flatMap(({ server, released, unsaved }) =>
    [...released.values()]
      .filter((file) => !file.patches.some((patch) => unsaved.has(patch)))
      .map((file) =>
        describe(server, { ...file, onDisk: file.onDisk && { ...file.onDisk, text: file.text } }, true),
      ),
  );
}

/** Call this before the tab loads the app. */
export async function serveSide(
  patches: Patches,
  places: PageAddress[],
  tab: Page,
  isPatched: boolean,
  project: string,
): Promise<void> {
  for (const { server, file, isServed } of comparablePatches(patches, places)) {
    if (isServed === isPatched) continue;
    const wanted = isPatched ? file : { ...file, original: file.text, text: file.original };
    if (await server.patchTab({ tab, project, code: patches.code, overlays: new Map() }).preload(wanted))
      continue;
    throw new ToolError(
      'CONFLICT',
      `${file.file} has changed since it was patched, so the two versions cannot be compared.`,
      'Run the exported test on the old and the new code yourself.',
    );
  }
}
