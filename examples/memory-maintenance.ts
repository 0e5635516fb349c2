// Repairs memories and summaries whose timestamps were written in seconds, and so lie in January 1970.
// It only counts them unless it is given --apply.
import { parseArgs } from 'node:util';
import { Memory_Service } from 'sightline/sdk';

// As milliseconds this is 1973, and as seconds the year 5138.
const SMALLEST_IN_MILLISECONDS = 1e11;

const { apply } = parseArgs({ options: { apply: { type: 'boolean' } } }).values;

for (const kind of ['memories', 'summaries'] as const) {
  let found = 0;
  let cursor: string | undefined;
  do {
    const { records, nextCursor } = await Memory_Service.scan({ kind, cursor, limit: 2000 });
    const updates = records
      .filter(({ metadata: { timestamp } }) => timestamp > 0 && timestamp < SMALLEST_IN_MILLISECONDS)
      .map(({ id, metadata }) => ({ id, metadata: { timestamp: metadata.timestamp * 1000 } }));
    if (apply && updates.length > 0) await Memory_Service.update({ kind, updates });
    found += updates.length;
    cursor = nextCursor;
  } while (cursor);
  console.log(`${found} ${kind} ${apply ? 'repaired' : 'to repair'}`);
}
