// Names and places the functions that V8's coverage reports.
import { type LoadedScript, scriptWith, type SourceLocation } from './loaded-script.ts';

const ITERATION =
  /^(map|flatMap|filter|reduce|forEach|some|every|find\w*|sort|toSorted|from|replace\w*) callback$/;
const NAME = '[A-Za-z_$][\\w$]{0,80}';
const CALLEE = new RegExp(`(?<![\\w$])(${NAME})\\(\\s{0,40}$`);
const DECLARED = new RegExp(
  `function\\*? (${NAME})|(?<![\\w$])(${NAME}) ?(?:[=:] ?|=\\{)(?:async )?(?:\\(|function|\\w{1,40} =>)|^ {0,80}(?:async |get |set )?(${NAME})\\(`,
);
/** React Refresh adds a function that lists a component's hooks, and maps it to the component's line. */
const REFRESH_SIGNATURE = /=", (true|false), $/;
/** V8 counts each resumption of these as a call, so their count would be false. */
const RESUMABLE = /^(async\b|function ?\*|\*)/;
/** Vue's compiler wraps the content of each slot in a function. */
const SLOT_WRAPPER = /_withCtx\($/;
/** How far into a function to look for mapped code, where its head has none. */
const MAX_HEAD_LENGTH = 200;

export interface CoveredFunction {
  name: string;
  start: number;
  end: number;
  count: number;
}

export interface RanFunction extends SourceLocation {
  name?: string;
  count: number;
  /** Whether the function around it ran too. */
  isNested: boolean;
  /** Whether it is the callback of `map`, `filter` or the like. */
  isIteration: boolean;
}

/** Leaves out code that a tool has added. */
export function describeFunctions(key: string, functions: CoveredFunction[]): RanFunction[] {
  const script = scriptWith(key);
  if (!script) return [];
  let outerEnd = 0;
  return functions
    .toSorted((first, second) => first.start - second.start)
    .flatMap((covered) => {
      const location = locationOf(script, covered);
      const before = textBefore(script, covered.start);
      if (!location || REFRESH_SIGNATURE.test(before) || SLOT_WRAPPER.test(before)) return [];
      const isNested = covered.start < outerEnd;
      outerEnd = Math.max(outerEnd, covered.end);
      const name = location.isLibrary ? undefined : nameOf(script, covered, location);
      const count = RESUMABLE.test(script.code.slice(covered.start, covered.start + 12)) ? 1 : covered.count;
      return { ...location, name, count, isNested, isIteration: ITERATION.test(name ?? '') };
    });
}

const textBefore = ({ code }: LoadedScript, offset: number): string =>
  code.slice(Math.max(0, offset - 100), offset);

function locationOf(script: LoadedScript, { start, end }: CoveredFunction): SourceLocation | undefined {
  const head = script.code.slice(start, Math.min(end, start + MAX_HEAD_LENGTH));
  // In minified code, the `function` keyword may still belong to the mapping of the statement before.
  const first = /^(async )?function\*? ?/.exec(head)?.[0].length ?? 0;
  for (const { index } of head.matchAll(/[\w$]+|\(/g)) {
    const location = index >= first ? script.originalAt(start + index) : undefined;
    if (location) return location;
  }
  return undefined;
}

function nameOf(
  script: LoadedScript,
  { name, start }: CoveredFunction,
  { file, line }: SourceLocation,
): string | undefined {
  const written = script.linesOf(file)?.[line - 1]?.slice(0, 500);
  const short = name.split(/[. ]/).at(-1) ?? '';
  if (short && (written === undefined || written.split(/[^\w$]+/).includes(short))) return short;
  const callee = CALLEE.exec(textBefore(script, start))?.[1];
  if (callee && written?.includes(callee) && callee.length > 2) return `${callee} callback`;
  // A minifier or a compiler has renamed it, so the name is read from the source.
  return name
    ? DECLARED.exec(written ?? '')
        ?.slice(1)
        .find(Boolean)
    : undefined;
}
