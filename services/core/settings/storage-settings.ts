import { z } from 'zod';

/** Credentials come from the usual AWS variables, so that `config.json` holds no secret. */
export const storageSettings = z
  .strictObject({
    url: z
      .string()
      .regex(/^s3:\/\/[^/]+/, 'expected s3://bucket/prefix')
      .optional(),
    endpoint: z.url({ protocol: /^https?$/ }).optional(),
    region: z.string().optional(),
  })
  .prefault({});

export type StorageSettings = z.output<typeof storageSettings>;
