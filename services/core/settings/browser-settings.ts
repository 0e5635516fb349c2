import { z } from 'zod';

const milliseconds = z.int().min(100).max(50_000);

export const browserSettings = z
  .strictObject({
    /** The Chromium or Chrome that `sightline serve` runs. */
    executable: z.string().min(1).optional(),
    /** Extra arguments for the browser's command line. */
    args: z.array(z.string()).default([]),
    /** How long an action waits for the work that it started. */
    settleTimeoutMs: milliseconds.default(5000),
    /** How long a page may stay silent before it counts as stuck. */
    responseTimeoutMs: milliseconds.default(10_000),
  })
  .prefault({});
