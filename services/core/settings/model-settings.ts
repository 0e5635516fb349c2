import { z } from 'zod';

const url = z.url({ protocol: /^https?$/, error: 'expected a URL, such as http://localhost:11434/v1' });
/** Names the environment variable that holds the key, so that `config.json` holds no secret. */
const apiKeyEnv = z.string().min(1).optional();

export const embeddingSettings = z
  .strictObject({
    provider: z.enum(['local', 'openai', 'none']).default('local'),
    model: z.string().min(1).optional(),
    revision: z.string().min(1).optional(),
    folder: z.string().min(1).optional(),
    pooling: z.enum(['mean', 'cls']).default('mean'),
    queryPrefix: z.string().default(''),
    documentPrefix: z.string().default(''),
    url: url.optional(),
    apiKeyEnv,
  })
  .refine((settings) => settings.provider !== 'openai' || (settings.url && settings.model), {
    error: 'the provider "openai" needs "url" and "model"',
  })
  .refine((settings) => settings.provider !== 'local' || !settings.url, {
    error: '"url" needs the provider "openai"',
  })
  .prefault({});

export const chatSettings = z.strictObject({ url, model: z.string().min(1), apiKeyEnv }).optional();

export type EmbeddingSettings = z.output<typeof embeddingSettings>;
