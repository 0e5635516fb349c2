import { createInterface } from 'node:readline';
import { createPatch } from 'diff';
import type { ApprovalRequest, Approvals, Decision } from '../pipeline/approvals.ts';
import { printable } from '../support/text.ts';

const PROMPT = 'Approve? Type y, or n and a reason: ';

/** Shows the oldest waiting request, and takes the person's answer to it. */
export function askAtTerminal(approvals: Approvals): void {
  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: PROMPT });
  let shown: ApprovalRequest | undefined;

  const showNext = (): void => {
    const [oldest] = approvals.list();
    if (oldest === shown) return;
    if (shown) console.log('\nThat request has lapsed.');
    shown = oldest;
    if (!shown) return;
    // What was typed for another request must not answer this one.
    terminal.write(null, { ctrl: true, name: 'u' });
    console.log(`\n${printable(describe(shown))}`);
    terminal.prompt();
  };

  terminal.on('line', (line) => {
    if (!shown) return;
    const decision = parseAnswer(line);
    if (!decision) {
      terminal.prompt();
      return;
    }
    const { id } = shown;
    shown = undefined;
    console.log(decision.approved ? 'Approved.' : 'Denied.');
    approvals.decide(id, decision);
  });
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  terminal.on('close', approvals.attend());
  approvals.on('changed', showNext);
}

function parseAnswer(line: string): Decision | undefined {
  if (/^\s*y(es)?\s*$/i.test(line)) return { approved: true };
  const denial = /^\s*no?\b[\s,:]*(.*)/i.exec(line);
  return denial ? { approved: false, reason: denial[1] } : undefined;
}

function describe(request: ApprovalRequest): string {
  const { agent, tool, effect, place, targetChanged } = request;
  const heading = `${agent} asks to call ${tool} (${effect})${place ? ` on ${place.app}` : ''}.`;
  return [heading, targetChanged && 'Its target changed after you approved it.', describeChange(request)]
    .filter(Boolean)
    .join('\n');
}

function describeChange({ preview, arguments: args }: ApprovalRequest): string {
  switch (preview?.kind) {
    case undefined:
      return JSON.stringify(args, null, 2);
    case 'code':
      return createPatch(preview.subject, `${preview.before}\n`, `${preview.after}\n`, 'running', 'proposed');
    case 'text':
      return `${preview.subject}\n${preview.text}`;
    case 'values': {
      const rows = preview.changes.map(
        ({ path, before, after }) => `  ${path}: ${JSON.stringify(before)} → ${JSON.stringify(after)}`,
      );
      return [preview.subject, ...rows].join('\n');
    }
  }
}
