import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { CodeQuery } from '../../../apps/sources/find-code.ts';
import { pageOf } from '../../../apps/sources/sources.ts';
import type { GeneratedPosition } from '../../../apps/sources/types.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { AppTools } from '../driver.ts';
import type { PatchingDependencies } from './dependencies.ts';
import { readPageCode } from './page-code.ts';
import { definitionOf } from './patch.ts';
import type { Patches } from './patches.ts';

interface Located {
  className?: string;
  position?: GeneratedPosition;
  file?: string;
}

/** Finds code by name. Where that is a tie or finds nothing, the mounted component of that name may know more. */
export async function findIn<Found>(
  { sources }: PatchingDependencies,
  session: AppSession,
  query: CodeQuery,
  find: (query: CodeQuery) => Promise<Found>,
): Promise<Found> {
  try {
    return await find(query);
  } catch (error) {
    if (!(error instanceof ToolError) || !['AMBIGUOUS', 'NOT_FOUND'].includes(error.code)) throw error;
    const locate = (params: { id?: string; className?: string }) =>
      session.request('locate_component', params);
    const { className, position, file } = await locate({ className: query.className })
      .catch(() => locate({ id: query.className }))
      .catch((): Located => ({}));
    const [place] = await sources.locate(pageOf(session), position ? [position] : []);
    const mountedIn = file ?? place?.file;
    if (!mountedIn) throw error;
    return find({
      ...query,
      mounted: {
        name: className ?? query.className,
        file: mountedIn,
        line: place?.line,
        column: place?.column,
        script: position?.url,
      },
    });
  }
}

export function sourceTools(
  context: PatchingDependencies,
  patches: Patches,
): Pick<AppTools, 'inspect_class' | 'get_method_source'> {
  const patchedKeys = (session: AppSession, file: string): string[] =>
    patches.patchSetOf(session)?.files.get(file)?.patches.map(definitionOf) ?? [];
  const overlaps = (a: string, b: string): boolean =>
    `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

  return {
    async inspect_class({ className, detail }, { session }) {
      const page = await readPageCode(context.sources, session);
      const found = await findIn(context, session, { className }, (query) =>
        patches.code.call('findClass', page, query),
      );
      const { name, key, file, line, superClass, members, source } = found;
      const patched = patchedKeys(session, file).filter((other) => key === undefined || overlaps(key, other));
      // A name that is not a mounted component's has no props or state to list.
      const mounted = await session.request('inspect_class', { className: name }).catch(() => ({}));
      return {
        ...mounted,
        className: name,
        file,
        line,
        superClass,
        methods: members.map((member) => member.name),
        patched: patched.length > 0 ? patched : undefined,
        source: detail === 'compact' ? undefined : source,
      };
    },
    async get_method_source(names, { session }) {
      const page = await readPageCode(context.sources, session);
      const found = await findIn(context, session, names, (query) =>
        patches.code.call('findMethod', page, query),
      );
      const { key, file, line, source } = found;
      const isPatched = patchedKeys(session, file).some((other) => overlaps(key, other));
      return { success: true, name: key, file, line, patched: isPatched || undefined, source };
    },
  };
}
