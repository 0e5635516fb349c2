// Arguments are checked against the specs before anything is sent, so a script that a model wrote fails
// at once and says where. No host is needed for that.
import { GH_IssueService, KB_QueryService } from 'sightline/sdk';
import { ZodError } from 'zod';

// As if from a model, where the compiler cannot see them.
const untyped = (json: string): never => JSON.parse(json) as never;

const attempts = {
  'A number for a title': () => GH_IssueService.createIssue(untyped('{"title": 123}')),
  'A missing query': () => KB_QueryService.queryDocuments(untyped('{}')),
  'A wrong item in a list': () => GH_IssueService.addLabels(7, untyped('["bug", 404]')),
};

for (const [name, attempt] of Object.entries(attempts)) {
  try {
    await attempt();
  } catch (error) {
    if (!(error instanceof ZodError)) throw error;
    for (const { path, message } of error.issues) console.log(`${name}: ${path.join('.')}: ${message}`);
  }
}
