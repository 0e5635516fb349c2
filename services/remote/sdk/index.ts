import { connect } from './connect.ts';

export { ToolError } from '../../base/tool-error.ts';
export type { Input, Result } from '../../core/catalog/operations.ts';
export type { ConnectOptions, Sightline } from './connect.ts';
export type { ActivityEvent, ConsoleEvent, EventStream } from './stream-types.ts';
export { connect };

export const {
  tools,
  ready,
  streamConsole,
  streamActivity,
  NeuralLink_HealthService,
  NeuralLink_ConnectionService,
  NeuralLink_ComponentService,
  NeuralLink_InstanceService,
  NeuralLink_DataService,
  NeuralLink_InteractionService,
  NeuralLink_RuntimeService,
  Browser_HealthService,
  Browser_Service,
  KB_HealthService,
  KB_QueryService,
  KB_SearchService,
  KB_DocumentService,
  KB_DatabaseService,
  KB_LifecycleService,
  Memory_HealthService,
  Memory_Service,
  Memory_SummaryService,
  Memory_SessionService,
  Memory_GraphService,
  Memory_DatabaseService,
  Memory_LifecycleService,
  GH_HealthService,
  GH_IssueService,
  GH_PullRequestService,
  GH_DiscussionService,
  GH_LabelService,
  GH_LocalFileService,
  GH_RepositoryService,
  GH_SyncService,
} = connect();
