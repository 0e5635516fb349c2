import { createInterface } from 'node:readline';
import { createPatch } from 'diff';
import { messageOf } from '../base/errors.ts';
import { printable } from '../base/text/text.ts';
import type { Agents } from '../core/agents/agents.ts';
import type { ApprovalRequest, Decision } from '../core/pipeline/approvals.ts';
import type { Approvals } from '../core/pipeline/approvals.ts';

interface Dependencies {
  approvals: Approvals;
  agents: Agents;
}

const PROMPT = 'Approve? Type y, or n and a reason: ';

/**
 * An approval typed this soon after one request replaced another is ignored, because it was
 * probably meant for the earlier request.
 */
const ARMING_MS = 700;

/** Shows the oldest waiting request, and takes the person's answer to it. */
export function askAtTerminal({ approvals, agents }: Dependencies): void {
  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: PROMPT });
  let shown: ApprovalRequest | undefined;
  let armedAt = 0;

  const showNext = (): void => {
    const [oldest] = approvals.list();
    if (oldest === shown) return;
    if (shown) console.log('\nThat request has lapsed.');
    if (shown && oldest) armedAt = performance.now() + ARMING_MS;
    shown = oldest;
    if (!shown) return;
    // What was typed for another request must not answer this one.
    terminal.write(null, { ctrl: true, name: 'u' });
    console.log(`\n${printable(describe(shown))}`);
    terminal.prompt();
  };

  terminal.on('line', (line) => {
    if (line.trim() === 'resume') {
      resumeEveryone(agents);
      return;
    }
    if (!shown) return;
    const decision = parseAnswer(line);
    const isTooSoon = decision?.approved === true && performance.now() < armedAt;
    if (isTooSoon) console.log('This request has only just appeared. Read it, and answer again.');
    if (!decision || isTooSoon) {
      terminal.prompt();
      return;
    }
    armedAt = approvals.list().length > 1 ? performance.now() + ARMING_MS : 0;
    const { id } = shown;
    shown = undefined;
    console.log(decision.approved ? 'Approved.' : 'Denied.');
    approvals.decide(id, decision);
  });
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  terminal.on('close', approvals.attend());
  approvals.on('changed', showNext);
  approvals.on('requested', (request) => {
    if (request === shown) return;
    const queued = approvals.list().length - 1;
    console.log(`\n${queued} more ${queued === 1 ? 'waits' : 'wait'} behind this request.`);
    terminal.prompt(true);
  });
}

/** A pause set in the window survives a restart, so the terminal also needs a way to end it. */
function resumeEveryone(agents: Agents): void {
  try {
    agents.setAllPaused(false);
    for (const { name, paused } of agents.list()) if (paused) agents.setPaused(name, false);
    console.log('No agent is paused.');
  } catch (error) {
    console.log(messageOf(error));
  }
}

function parseAnswer(line: string): Decision | undefined {
  if (/^\s*y(es)?\s*$/i.test(line)) return { approved: true };
  const denial = /^\s*no?\b[\s,:]*(.*)/i.exec(line);
  return denial ? { approved: false, reason: denial[1] } : undefined;
}

function describe(request: ApprovalRequest): string {
  const { agent, tool, effect, place, targetChanged, contested } = request;
  const heading = `${agent} asks to call ${tool} (${effect})${place ? ` on ${place.app}` : ''}.`;
  const caution = targetChanged
    ? 'Its target changed after you approved it.'
    : contested && 'You did not let this same call through before.';
  return [heading, caution, describeChange(request)].filter(Boolean).join('\n');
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
