// Meets an error in a running app, finds its code, patches it, checks the patch and reports on GitHub.
// Writing the patch needs a model's judgement, so it is an argument: --fix names a file with the new function.
//
//   night-watchman.ts --url URL --click "Add Yirgacheffe" --click "Apply code" --fix FILE --issue 1
import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { parseArgs } from 'node:util';
import {
  Browser_Service,
  GH_IssueService,
  KB_DatabaseService,
  KB_QueryService,
  Memory_Service,
  NeuralLink_RuntimeService,
} from 'sightline/sdk';

const {
  url,
  click: buttons = [],
  fix,
  issue,
} = parseArgs({
  options: {
    url: { type: 'string' },
    click: { type: 'string', multiple: true },
    fix: { type: 'string' },
    issue: { type: 'string' },
  },
}).values;
if (!url || !fix || !issue)
  throw new Error('Give --url, --fix and --issue, and a --click for each button to try.');
const source = readFileSync(fix, 'utf8').trim();

const press = (name: string) => Browser_Service.click({ target: { role: 'button', name } });

async function patrol() {
  for (const button of buttons) {
    const [error] = (await press(button)).errors ?? [];
    if (error) return { button, error };
  }
  return undefined;
}

await Browser_Service.openPage({ url });
const incident = await patrol();
if (!incident) {
  console.log('All quiet.');
  process.exit();
}
const { button, error } = incident;
console.log(`"${button}" failed: ${error.message}`);

// The error gives a line, and the knowledge base the function around it.
await KB_DatabaseService.syncDatabase();
const { file = '', line = 0 } = error;
const { results } = await KB_QueryService.queryDocuments({ query: `${error.message} ${file}`, type: 'src' });
const culprit = results.find(
  (hit) => hit.source.endsWith(file) && hit.startLine <= line && line <= hit.endLine,
);
if (!culprit?.name) throw new Error(`The knowledge base has no function at ${file}:${line}.`);
const target = { className: parse(culprit.source).name, methodName: culprit.name };
const place = `\`${culprit.name}\` in \`${culprit.source}\``;
console.log(`The cause is in ${place}.`);

await Memory_Service.addMemory({
  prompt: `"${button}" fails with: ${error.message}`,
  thought: `It is thrown by ${place}, at line ${line}.`,
  response: `Plan: patch it as below, press "${button}" again, and report on #${issue}.\n${source}`,
});

// This waits for the person's approval.
await NeuralLink_RuntimeService.patchCode({ ...target, source });

const { errors = [], dom } = await press(button);
if (errors[0]) {
  await NeuralLink_RuntimeService.revertPatch(target);
  throw new Error(`The patch did not help, and is reverted: ${errors[0].message}`);
}
const shown = [...(dom?.added ?? []), ...(dom?.changed ?? []).map(({ to }) => to)].join('; ');
console.log(`Verified. The page now shows: ${shown}`);

// Read back, since the person may have edited the patch before approving it.
const { source: running = source } = await NeuralLink_RuntimeService.getMethodSource(target);
const comment = await GH_IssueService.createComment({
  issue_number: Number(issue),
  agent: 'Night Watchman',
  body: [
    `Pressing "${button}" threw \`${error.message}\` in ${place}.`,
    `With this patch in the running app it does not, and the page shows: ${shown}`,
    `\`\`\`js\n${running}\n\`\`\``,
    'The file itself is unchanged.',
  ].join('\n\n'),
});
console.log(`Reported: ${comment.url}`);
