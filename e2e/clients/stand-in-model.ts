import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const TOOL = 'get_instance_properties';
const ARGUMENTS = { id: 'cart-from-the-app', properties: ['id'] };

/**
 * Plays the model for Codex and Gemini CLI, on loopback. It calls one tool by the name that the client
 * offers it under, and then says what the tool returned.
 */
export async function startStandInModel() {
  const server = createServer(async (request, response) => {
    const body: any = request.method === 'POST' ? await json(request) : {};
    const events = request.url.includes('/responses') ? codexTurn(body) : geminiTurn(body);
    if (request.url.includes('/responses') || request.url.includes('alt=sse')) {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
    } else {
      response.writeHead(404).end();
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${(server.address() as any).port}`, close: () => server.close() };
}

function codexTurn({ input, tools }) {
  const output = input.find(({ type }) => type === 'function_call_output')?.output;
  const offered = tools
    .flatMap((tool) => tool.tools?.map(({ name }) => ({ namespace: tool.name, name })) ?? { name: tool.name })
    .find(({ name }) => name?.endsWith(TOOL));
  const item =
    output || !offered
      ? {
          type: 'message',
          role: 'assistant',
          content: [{ type: 'output_text', text: `Got ${JSON.stringify(output)}` }],
        }
      : { type: 'function_call', call_id: 'call-1', ...offered, arguments: JSON.stringify(ARGUMENTS) };
  return [
    { type: 'response.created', response: { id: 'turn' } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: 'turn' } },
  ];
}

function geminiTurn({ contents = [], tools = [] }) {
  const output = contents
    .flatMap(({ parts }) => parts)
    .find((part) => part.functionResponse)?.functionResponse;
  const offered = tools
    .flatMap((tool) => tool.functionDeclarations ?? [])
    .find(({ name }) => name.endsWith(TOOL));
  const part =
    output || !offered
      ? { text: `Got ${JSON.stringify(output)}` }
      : { functionCall: { name: offered.name, args: ARGUMENTS } };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}
