// Turns a probe into a breakpoint whose condition records the values and never pauses.
import type { ProbePath, ProbePlan } from '../../../../../client/tracing/types.ts';
import { head } from '../../../../base/text/text.ts';
import { compileExpression, type NamedPath, NOW, OPERAND } from './expression.ts';
import { type LoadedScript, type ScriptPosition, scriptWith } from './loaded-script.ts';
import { type BreakSite, chooseSite, resolve } from './probe-site.ts';

const MAX_CODE_LENGTH = 120;

export interface ProbeRequest extends Omit<ProbePlan, 'id' | 'shown' | 'operands'> {
  file: string;
  line: number;
  values: string[];
}

export interface Placement {
  /** The line's text, by which a reader can tell whether it is the line that was meant. */
  code?: string;
  breakpoint?: ScriptPosition & { condition: string };
  /** By the expression's place: a script that gives its outcome for each hit. */
  formulas: [place: number, script: string][];
  problems: string[];
  note?: string;
}

export const filesOf = (keys: string[]): string[][] => keys.map((key) => scriptWith(key)?.files ?? []);

/** One placement for each script, or none where a script holds no code of the line, or an older text of its file. */
export function placeProbe(
  keys: string[],
  planIds: string[],
  request: ProbeRequest,
): (Placement | undefined)[] {
  const scripts = keys.map(scriptWith);
  const textIn = (script?: LoadedScript): string | undefined => script?.linesOf(request.file)?.join('\n');
  const newest = textIn(scripts.at(-1));
  return scripts.map((script, index) =>
    script && textIn(script) === newest ? placeIn(script, planIds[index] ?? '', request) : undefined,
  );
}

function placeIn(
  script: LoadedScript,
  id: string,
  { file, line, values, ...limits }: ProbeRequest,
): Placement {
  const lines = script.linesOf(file);
  const code = head(lines?.[line - 1]?.trim() ?? '', MAX_CODE_LENGTH) || undefined;
  const expressions = values.map(compileExpression);
  const wanted = expressions.flatMap((expression) => (expression.kind === 'refused' ? [] : expression.paths));
  const site = chooseSite(script, file, line, [...new Set(wanted.map(({ name }) => name))]);
  if (!site) {
    const isPastEnd = lines !== undefined && line > lines.length;
    const problem = isPastEnd
      ? `The file has only ${lines.length} lines.`
      : 'No code runs on this line. Choose a line with a statement.';
    return { code, formulas: [], problems: [problem] };
  }

  const variables: string[] = [];
  const plan: ProbePlan = { ...limits, id, shown: [], operands: [] };
  const placement: Placement = { code, formulas: [], problems: [], note: noteOn(site, line) };
  const pathFor = ({ name, keys }: NamedPath): ProbePath => {
    const found = resolve(script, site, name);
    // A global may be a getter of the app, so the page looks it up by name and does not evaluate it.
    const variable =
      found.kind === 'local' ? `() => ${found.name}` : `'${name}' in globalThis ? '${name}' : () => ${name}`;
    if (!variables.includes(variable)) variables.push(variable);
    return { variable: variables.indexOf(variable), keys };
  };
  for (const [place, expression] of expressions.entries()) {
    const cause =
      expression.kind === 'refused' ? expression.cause : obstacleTo(expression.paths, script, site);
    if (cause) placement.problems.push(`${JSON.stringify(values[place])} was not read: ${cause}.`);
    else if (expression.kind === 'path') plan.shown.push([place, pathFor(expression.paths[0])]);
    else if (expression.kind === 'formula') {
      placement.formulas.push([place, formulaScript(plan, expression.formula)]);
      plan.operands.push(...expression.paths.map(pathFor));
    }
  }
  const condition = `__sightlineTracer.noteHit(${JSON.stringify(plan)}, [${variables.join(', ')}]), false`;
  return { ...placement, breakpoint: { ...script.positionOf(site.offset), condition } };
}

function noteOn(site: BreakSite, line: number): string | undefined {
  if (site.isAfter) return 'The values were read just after the statement.';
  return site.line === undefined || site.line === line
    ? undefined
    : `The values were read before the statement that starts on line ${site.line}.`;
}

function obstacleTo(paths: NamedPath[], script: LoadedScript, site: BreakSite): string | undefined {
  for (const { name } of paths) {
    const { kind } = resolve(script, site, name);
    if (kind === 'unset') return `${name} has no value yet at this line`;
    if (kind === 'renamed') return `the build has no variable ${name} at this line`;
  }
  return undefined;
}

/** The formula's own operands are those that will be added to the plan next. */
function formulaScript({ id, operands }: ProbePlan, formula: string): string {
  return `(__sightlineTracer.tallies['${id}']?.operands ?? []).map(({ now: ${NOW}, values: $values }) => {
    const ${OPERAND} = (index) => {
      const operand = $values[index + ${operands.length}];
      if (operand.failure) throw new Error(operand.failure);
      return operand.value;
    };
    try {
      return { value: ${formula} };
    } catch (error) {
      return { failure: error.message };
    }
  })`;
}
