// Places the frames of a stack in the app's source, and finds the `catch` that took an error.
import type { CatchClause } from '@babel/types';
import { scriptWith, type ScriptPosition, type SourceLocation } from './loaded-script.ts';
import { babel, contains, syntaxTreeOf } from './syntax-tree.ts';

export interface ScriptFrame extends ScriptPosition {
  key: string;
}

export function locateFrames(frames: ScriptFrame[]): (SourceLocation | undefined)[] {
  return frames.map((frame) => {
    const script = scriptWith(frame.key);
    return script?.originalAt(script.offsetOf(frame));
  });
}

/** The first `catch` around these frames, innermost first, that does not throw again. */
export function findCatcher(frames: ScriptFrame[]): SourceLocation | undefined {
  for (const frame of frames) {
    const script = scriptWith(frame.key);
    const tree = script && syntaxTreeOf(script);
    if (!tree) continue;
    const offset = script.offsetOf(frame);
    let catcher: CatchClause | undefined;
    babel().traverse(tree, {
      noScope: true,
      enter(path) {
        if (!contains(path.node, offset) && !path.isProgram()) path.skip();
        // A `try` around a function's definition does not catch what the function throws when it is called.
        else if (path.isFunction()) catcher = undefined;
        else if (path.isTryStatement()) {
          const { block, handler } = path.node;
          const rethrows = handler?.body.body.some(({ type }) => type === 'ThrowStatement');
          if (handler && !rethrows && contains(block, offset)) catcher = handler;
        }
      },
    });
    if (catcher) return script.originalAt(catcher.start ?? 0) ?? script.originalAt(offset);
  }
  return undefined;
}
