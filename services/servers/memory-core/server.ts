import type { ToolServer } from '../../core/pipeline/call.ts';
import { manageDatabase } from '../../data/store/manage-database.ts';
import { backupTool } from './backup/backup-tool.ts';
import type { MemoryDependencies } from './dependencies.ts';
import { eraseTools } from './erase-tools.ts';
import { graphTools } from './graph/graph-tools.ts';
import { healthcheck } from './health.ts';
import { MemoryCore } from './memory-core.ts';
import { memoryTools } from './memory-tools.ts';
import { repairTools } from './repair-tools.ts';
import { searchTools } from './search/search-tools.ts';
import { summaryTools } from './summaries/summary-tools.ts';

export function createMemoryCore(
  context: MemoryDependencies,
): ToolServer<'memory-core'> & { core: MemoryCore } {
  const core = new MemoryCore(context);
  return {
    name: 'memory-core',
    core,
    tools: {
      healthcheck: (_, call) => healthcheck(core, call),
      manage_database: manageDatabase(context.storage, 'memory-core'),
      manage_database_backup: backupTool(core),
      ...memoryTools(core),
      ...searchTools(core),
      ...summaryTools(core),
      ...graphTools(core),
      ...repairTools(core),
      ...eraseTools(core),
    },
  };
}
