import { setTimeout as sleep } from 'node:timers/promises';
import type { Target } from '../../../../client/page/types.ts';
import { clip, plural } from '../../../base/text/text.ts';
import { estimateTokens } from '../../../base/text/tokens.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Handlers } from '../../../core/pipeline/call.ts';
import { DocumentGone, type Frame, unlessGone } from '../page/frames.ts';
import type { Page } from '../page/page.ts';
import type { Pages } from '../pages.ts';
import { visit } from './visit.ts';

const DEFAULT_LIMIT = 20;
const POLL_MS = 50;
const CHARACTERS_PER_TOKEN = 2.4;
/** Tokenizers differ, and the reply must fit with any. */
const TOKEN_MARGIN = 0.9;
const LONGEST_OUTLINE = 16_000_000;
const SHORTEST_OUTLINE = 100;

export function readTools(pages: Pages) {
  return {
    async take_snapshot(args, call) {
      const { page, targets } = await visit(pages, args, call);
      const { target, cursor } = args;
      if (cursor !== undefined && !/^[a-z]+\d+\.[a-z]+\d+(\.\d+)?$/.test(cursor)) {
        throw new ToolError(
          'INVALID_ARGUMENT',
          `${clip(cursor, 40)} is not a cursor.`,
          'Copy one from [cursor=…] in a snapshot.',
        );
      }
      const scope = target && cursor === undefined ? await targets.findOne(target) : undefined;
      const frame = cursor ? targets.frameOf(cursor) : (scope?.frame ?? page.frames.requireMain());
      if (!scope && !cursor) await page.refresh();
      const heading =
        scope || cursor ? '' : `Page ${page.id} ${JSON.stringify(page.title)} ${clip(page.url, 200)}\n`;

      const budget = call.maxTokens * TOKEN_MARGIN;
      let length = Math.min(budget * CHARACTERS_PER_TOKEN, LONGEST_OUTLINE);
      for (;;) {
        const text =
          heading +
          ((await outlineOf(page, frame, { ref: scope?.ref, cursor }, length)) || '(nothing visible)');
        const tokens = estimateTokens(text);
        if (tokens <= budget || length <= SHORTEST_OUTLINE) return text;
        length *= (0.9 * budget) / tokens;
      }
    },
    async find_elements(args, call) {
      const { targets } = await visit(pages, args, call);
      const limit = args.limit ?? (call.maxTokens === Infinity ? Number.MAX_SAFE_INTEGER : DEFAULT_LIMIT);
      const { total, elements, hidden } = await targets.findAll(args.target, limit, call.detail);
      if (total > elements.length) {
        return {
          total,
          elements,
          more: `${total - elements.length} more. Narrow the target, or raise "limit".`,
        };
      }
      return {
        total,
        elements,
        more: total === 0 && hidden > 0 ? `${plural(hidden, 'hidden element')} would match.` : undefined,
      };
    },
    async wait_for(args, call) {
      const { target, gone = false, timeoutMs } = args;
      const startedAt = performance.now();
      for (;;) {
        const { targets } = await visit(pages, args, call);
        const matches = await targets.findAll(target, 1).catch((error: unknown) => {
          if (gone && isDeadRef(error, target)) return { elements: [] };
          unlessGone(error);
        });
        const waitedMs = Math.round(performance.now() - startedAt);
        const [first] = matches?.elements ?? [];
        const isThere = first !== undefined && (await targets.frameOf(first.ref).call('isShown', first.ref));
        if (matches && isThere !== gone)
          return { waitedMs, ...(isThere && { ref: first.ref, role: first.role, name: first.name }) };
        if (waitedMs >= timeoutMs) {
          const problem = `${clip(JSON.stringify(target), 300)} ${gone ? 'is still there' : 'has not appeared'} after ${timeoutMs} ms.`;
          throw new ToolError('TIMEOUT', problem, 'take_snapshot shows what is there.');
        }
        await sleep(POLL_MS, undefined, { signal: call.signal });
      }
    },
  } satisfies Partial<Handlers<'browser'>>;
}

function isDeadRef(error: unknown, { ref, componentId }: Target): boolean {
  return (ref ?? componentId) !== undefined && error instanceof ToolError && error.code === 'NOT_FOUND';
}

/** A frame's outline, with those of its iframes set in under their lines. */
async function outlineOf(
  page: Page,
  frame: Frame,
  from: { ref?: string; cursor?: string },
  length: number,
): Promise<string> {
  const { text, frames } = await frame.call('outline', from, Math.floor(length));
  const share = Math.max(
    (length - text.length) / frames.length,
    length / 4 / frames.length,
    SHORTEST_OUTLINE,
  );
  let whole = text;
  for (const ref of frames) {
    const { node } = await frame.withHandle(ref, (objectId) =>
      frame.cdp.send('DOM.describeNode', { objectId }),
    );
    const child = page.frames.find(node.frameId);
    const inner = await (
      child ? outlineOf(page, child, {}, share) : Promise.reject(new DocumentGone())
    ).catch(unlessGone);
    whole = whole.replace(new RegExp(`^( *)- .*\\[ref=${ref}\\]$`, 'm'), (line, indent: string) =>
      inner ? `${line}\n${inner.replace(/^/gm, `${indent}  `)}` : line,
    );
  }
  return whole;
}
