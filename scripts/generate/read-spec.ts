import { dereference } from '@apidevtools/json-schema-ref-parser';
import { z } from 'zod';
import {
  EFFECTS,
  type JsonSchema,
  type ServerSpec,
  type ToolSpec,
} from '../../services/core/catalog/spec.ts';

const effect = z.enum(EFFECTS);
const jsonBody = <Schema extends z.ZodType>(schema: Schema) =>
  z.object({ content: z.object({ 'application/json': z.object({ schema }) }) });

const operationSchema = z.object({
  operationId: z.string().regex(/^[a-z][a-z_]*$/),
  summary: z.string(),
  description: z.string().optional(),
  'x-effect': z.union([effect, z.object({ argument: z.string(), values: z.record(z.string(), effect) })]),
  'x-escalates': z.partialRecord(effect, z.string()).optional(),
  'x-private': z.boolean().optional(),
  'x-sets': z.array(z.string()).default([]),
  'x-unlisted-in': z.array(z.string()).optional(),
  requestBody: jsonBody(
    z.custom<JsonSchema>(
      (schema) => (schema as JsonSchema).additionalProperties === false,
      'Arguments must be closed with additionalProperties: false',
    ),
  ),
  responses: z.object({ 200: jsonBody(z.custom<JsonSchema>()) }),
});

const documentSchema = z.object({
  openapi: z.string().startsWith('3.1.'),
  info: z.object({
    title: z.string(),
    description: z.string(),
    'x-instructions': z.string().default(''),
    'x-tags': z.array(z.string()).default([]),
  }),
  paths: z.record(z.string(), z.object({ post: operationSchema })),
});

export async function readServerSpec(name: string): Promise<ServerSpec> {
  const file = `specs/${name}.yaml`;
  const parsed = documentSchema.safeParse(await dereference(file, { dereference: { circular: false } }));
  if (!parsed.success) throw new Error(`${file}\n${z.prettifyError(parsed.error)}`);

  const { info, paths } = parsed.data;
  const tools = Object.entries(paths).map(([path, { post }]): ToolSpec => {
    if (path !== `/${post.operationId}`)
      throw new Error(`${file}: ${path} must be named after its operation`);
    return {
      name: post.operationId,
      server: name,
      summary: post.summary.trim(),
      description: post.description?.trim(),
      effect: post['x-effect'],
      escalates: post['x-escalates'],
      private: post['x-private'],
      sets: post['x-sets'],
      unlistedIn: post['x-unlisted-in'],
      input: post.requestBody.content['application/json'].schema,
      output: post.responses[200].content['application/json'].schema,
    };
  });
  return {
    name,
    title: info.title,
    description: info.description.trim(),
    instructions: info['x-instructions'].trim(),
    tags: info['x-tags'],
    tools,
  };
}
