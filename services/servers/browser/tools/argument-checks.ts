// The checks of arguments that a schema cannot express and that need no page.
import { ToolError } from '../../../base/tool-error.ts';
import type { Args, ToolName } from '../../../core/catalog/operations.ts';
import { checkClockArguments } from '../clock/clock-arguments.ts';
import { parseChord, parseModifiers } from '../keys.ts';

const CHECKS: { [Tool in ToolName<'browser'>]?: (args: Args<'browser', Tool>) => void } = {
  click(args) {
    requireAny(args, ['target', 'position'], 'Nothing says where to click.');
    parseModifiers(args.modifiers);
  },
  hover: (args) => requireAny(args, ['target', 'position'], 'Nothing says where to move the pointer.'),
  drag(args) {
    requireAny(args, ['target', 'position'], 'Nothing says what to drag.');
    requireAny(args, ['to', 'toPosition'], 'Nothing says where to drag it.');
  },
  select_option(args) {
    requireAny(args, ['value', 'values'], 'Nothing says which option to choose.');
    if (args.value !== undefined && args.values !== undefined) {
      throw new ToolError('INVALID_ARGUMENT', '"value" and "values" were both given.', 'Give one of them.');
    }
  },
  press_key: ({ key }) => void parseChord(key),
  scroll: (args) => requireAny(args, ['target', 'x', 'y', 'to'], 'Nothing says where to scroll.'),
  manage_clock: checkClockArguments,
  navigate_page({ url, action }) {
    if ((url === undefined) !== (action === undefined)) return;
    const hint = 'The actions are back, forward and reload.';
    throw new ToolError('INVALID_ARGUMENT', 'Give either "url" or "action".', hint);
  },
};

/** `args` must have passed the tool's schema. */
export function checkArguments(tool: ToolName<'browser'>, args: object): void {
  CHECKS[tool]?.(args as never);
}

function requireAny(given: object, names: string[], problem: string): void {
  if (names.some((name) => Reflect.get(given, name) !== undefined)) return;
  throw new ToolError('INVALID_ARGUMENT', problem, `Give ${names.map((name) => `"${name}"`).join(' or ')}.`);
}
