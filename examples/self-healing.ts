// Monitor, understand, plan, act: answers each open bug with the code that it is probably about.
// The diagnosis needs a model's judgement, which comes from the chat model in config.json. With none, the
// comment only names the code, and says so.
import {
  GH_IssueService,
  GH_PullRequestService,
  KB_DatabaseService,
  KB_SearchService,
  Memory_Service,
} from 'sightline/sdk';

const AGENT = 'Self-healing example';

// Monitor.
const { issues } = await GH_IssueService.listIssues({ state: 'open', labels: 'bug', limit: 10 });
await KB_DatabaseService.syncDatabase();

for (const { number, title, body } of issues) {
  const { comments } = await GH_PullRequestService.getConversation({ issue_number: number });
  if (comments.nodes.some((comment) => comment.body.includes(AGENT))) {
    console.log(`#${number} is already answered.`);
    continue;
  }

  // Understand.
  const query = `${title}\n${body}`.slice(0, 1000);
  const { kind, answer, references } = await KB_SearchService.ask({ query, type: 'src', limit: 3 });
  if (references.length === 0) {
    console.log(`#${number} matches no code.`);
    continue;
  }
  const diagnosis =
    kind === 'answer' ? answer : 'No model gave a diagnosis, so this is a search result only.';
  const places = references
    .map(({ source, startLine, name }) => `- \`${source}:${startLine}\` ${name}`)
    .join('\n');

  // Plan. The reasoning is kept even if the comment is denied.
  await Memory_Service.addMemory({
    prompt: `Fix #${number}: ${title}`,
    thought: diagnosis,
    response: `Look at:\n${places}`,
  });

  // Act. This waits for the person's approval.
  const { url } = await GH_IssueService.createComment({
    issue_number: number,
    agent: AGENT,
    body: `${diagnosis}\n\n${places}`,
  });
  console.log(`#${number} is answered: ${url}`);
}
