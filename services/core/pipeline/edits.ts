import { isRecord } from '../../base/json/json.ts';
import { type Failure, ToolError } from '../../base/tool-error.ts';
import { SERVERS } from '../catalog/tool-sets.ts';
import { validateArguments } from '../catalog/validation.ts';
import type { StartedCall } from '../journal/entry.ts';

type EditNote = Record<string, unknown>;

/** Throws an error written for the person unless their edited text is valid for this argument. */
export function checkEdit(record: StartedCall, argument: string, text: string): void {
  const refuse = (cause: string): ToolError =>
    new ToolError('INVALID_ARGUMENT', cause, 'The request still waits. Correct your version, or deny it.');
  // Some tools take an empty text to mean that none was given, and then do something else.
  if (text.trim() === '') throw refuse('Your version is empty.');
  const tools = SERVERS.find(({ name }) => name === record.server)?.tools;
  const tool = tools?.find(({ name }) => name === record.tool);
  try {
    if (tool) validateArguments(tool, { ...record.arguments, [argument]: text });
  } catch (error) {
    throw refuse(`${record.tool} does not take your version. ${ToolError.from(error).message}`);
  }
}

/**
 * Applies the person's edits and reports them to the agent, which would otherwise believe that its
 * own text ran.
 */
export class Edits {
  readonly #parents = new WeakMap<StartedCall, StartedCall>();
  /**
   * For each script, the edits to the calls that it made. They are reported with the script's
   * result, since the script may have ignored those calls' results.
   */
  readonly #within = new WeakMap<StartedCall, EditNote[]>();

  noteParent(record: StartedCall, parent: StartedCall): void {
    this.#parents.set(record, parent);
  }

  apply(record: StartedCall, argument: string, text: string): void {
    record.originalArguments ??= record.arguments;
    record.arguments = { ...record.arguments, [argument]: text };
    record.editedArgument = argument;
    const note = { tool: record.tool, callId: record.id, [argument]: text };
    for (let outer = this.#parents.get(record); outer; outer = this.#parents.get(outer))
      this.#within.set(outer, [...(this.#within.get(outer) ?? []), note]);
  }

  /** The note comes first, because a reply that has to be cut keeps its first keys. */
  inResult(result: unknown, record: StartedCall): unknown {
    const editedByPerson = this.#noteOn(record);
    if (!editedByPerson) return result;
    return Object.assign({ editedByPerson }, isRecord(result) ? result : { result }, { editedByPerson });
  }

  inFailure(failure: Failure, record: StartedCall): Failure {
    const editedByPerson = this.#noteOn(record);
    if (!editedByPerson) return failure;
    const what = record.editedArgument ? `your ${record.editedArgument}` : 'calls that this one made';
    const told = `The person edited ${what} before approving, and editedByPerson has their version.`;
    return { ...failure, hint: `${told} ${failure.hint}`, editedByPerson };
  }

  #noteOn(record: StartedCall): EditNote | undefined {
    const { editedArgument, arguments: args } = record;
    const calls = this.#within.get(record);
    if (!editedArgument && !calls) return undefined;
    return { ...(editedArgument && { [editedArgument]: args[editedArgument] }), ...(calls && { calls }) };
  }
}
