// A page can call the tracer's binding too, so what comes through it is checked.
import { z } from 'zod';
import type { TraceEvent } from '../../../../client/tracing/types.ts';

const text = z.string().optional();
const position = z.object({ url: z.string(), line: z.int(), column: z.int() });
const frames = z.array(position).max(100);
const usage = z.union([position, z.object({ file: z.string(), line: z.int() })]);

const write = z.object({
  in: z.string(),
  path: text,
  before: z.unknown().optional(),
  after: z.unknown().optional(),
  action: text,
  note: text,
  order: z.number(),
  frames,
  causes: z.array(z.object({ label: z.string(), frames: frames.optional() })).max(20),
  isBackground: z.boolean(),
});

const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('write'), write }),
  z.object({ type: z.literal('failure'), message: z.string(), frames }),
  z.object({ type: z.literal('warning'), message: z.string().max(1000), usage: usage.optional() }),
  z.object({ type: z.literal('hit'), id: z.string(), values: z.array(z.tuple([z.int(), z.unknown()])) }),
  z.object({ type: z.literal('enough'), id: z.string() }),
]);

export function parseTraceEvent(value: unknown): TraceEvent | undefined {
  return event.safeParse(value).data;
}
