import { inSlices } from '../../base/async/slices.ts';
import { messageOf } from '../../base/errors.ts';
import { concatenate, parseJson } from '../../base/json/json-parser.ts';
import { writeJson } from '../../base/json/json-writer.ts';
import { isLarge, STEP_SIZE } from '../../base/json/json.ts';
import { ToolError } from '../../base/tool-error.ts';

const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

/** An empty body counts as an empty object. */
export async function readJson(request: Request): Promise<unknown> {
  const isSmall = Number(request.headers.get('content-length') ?? Infinity) <= STEP_SIZE;
  const body = isSmall ? await request.text() : await readInSlices(request);
  try {
    return await inSlices(parseJson(body.length > 0 ? body : '{}'));
  } catch (error) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `The body is not JSON: ${messageOf(error)}.`,
      'Send one JSON object.',
    );
  }
}

async function readInSlices({ body }: Request): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body ?? []) chunks.push(chunk);
  const bytes = await inSlices(concatenate(chunks));
  return bytes.subarray(BYTE_ORDER_MARK.equals(bytes.subarray(0, 3)) ? 3 : 0);
}

export async function jsonResponse(value: unknown, status: number): Promise<Response> {
  if (!isLarge(value)) return Response.json(value ?? null, { status });
  const chunks: Buffer[] = [];
  await inSlices(writeJson(value, (piece) => chunks.push(Buffer.from(piece))));
  const body = await inSlices(concatenate(chunks));
  // A `Response` copies a buffer that it is given directly, but not one that comes from a stream.
  const stream = new ReadableStream({
    start(controller) {
      controller.enqueue(body);
      controller.close();
    },
  });
  const headers = { 'content-type': 'application/json', 'content-length': String(body.length) };
  return new Response(stream, { status, headers });
}
