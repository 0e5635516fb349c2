import { setTimeout as sleep } from 'node:timers/promises';
import type { Step, Target } from '../../e2e/apps/proving/journeys.ts';
import type { Contestant } from '../browser/contestant.ts';
import { type Player, shows } from './player.ts';

const RESULT_TIMEOUT_MS = 4000;
const POLL_MS = 20;

type Reply = Promise<string>;

/** How one peer is asked for each kind of input. */
interface Hands {
  prepare?(): Promise<unknown>;
  click(css: string, target?: Target): Reply;
  hover(step: Step): Reply;
  fill(step: Step): Reply;
  type(step: Step): Reply;
  press(key: string): Reply;
  drag(step: Step): Reply;
  upload(step: Step): Reply;
  snapshot(): Reply;
}

/** A peer takes the step, and then snapshots until one shows the result, unless its reply has shown it. */
export function peerPlayer(peer: Contestant): Player {
  const hands = handsOf(peer);
  const act = async (step: Step): Reply => {
    switch (step.do) {
      case 'click':
        return hands.click(step.css, step.target);
      case 'hover':
        return hands.hover(step);
      case 'fill':
        return hands.fill(step);
      case 'type_text':
        return hands.type(step);
      case 'press_key':
        return hands.press(step.key ?? '');
      case 'drag':
        return hands.drag(step);
      case 'upload_file':
        return hands.upload(step);
      case 'scroll':
        return peer.evaluate(`() => document.querySelector(${JSON.stringify(step.css)}).scrollTo(0, 1e9)`);
      case 'select_option':
        await hands.click(step.css, step.target);
        await hands.prepare?.();
        return hands.click(step.optionCss ?? '', { role: 'option', name: step.value });
    }
  };
  return {
    name: peer.name,
    open: (url) => peer.open(url),
    prepare: async () => hands.prepare?.(),
    async play(step) {
      // A reply that repeats the code of the call has not shown the result by that.
      let reply = (await act(step)).replace(/```js[^`]*```/, '');
      const giveUpAt = performance.now() + RESULT_TIMEOUT_MS;
      while (!shows(reply, step) && performance.now() < giveUpAt) {
        reply = await hands.snapshot();
        if (!shows(reply, step)) await sleep(POLL_MS);
      }
      return reply;
    },
    close: () => peer.close(),
  };
}

function handsOf(peer: Contestant): Hands {
  if (peer.name === 'agent-browser') return agentBrowser(peer);
  return peer.name === 'chrome-devtools-mcp' ? devtools(peer) : playwright(peer);
}

function agentBrowser({ call }: Contestant): Hands {
  const ask = (tool: string, args: object): Reply => call(`agent_browser_${tool}`, args);
  return {
    click: (selector) => ask('click', { selector }),
    hover: ({ css }) => ask('hover', { selector: css }),
    fill: ({ css, value }) => ask('fill', { selector: css, text: value }),
    type: ({ css, text }) => ask('click', { selector: css }).then(() => ask('keyboard_type', { text })),
    press: (key) => ask('press', { key }),
    drag: ({ css, toCss }) => ask('drag', { source: css, target: toCss }),
    upload: ({ paths }) => ask('upload', { selector: 'input[type=file]', files: paths }),
    snapshot: () => ask('snapshot', { interactive: false }),
  };
}

function playwright({ call }: Contestant): Hands {
  const click = (target: string): Reply => call('browser_click', { target });
  return {
    click,
    hover: ({ css }) => call('browser_hover', { target: css }),
    fill: ({ css, value }) => call('browser_type', { target: css, text: value }),
    async type({ css, text }) {
      if (!css.startsWith('input')) await click(css);
      return call('browser_type', { target: css.startsWith('input') ? css : '*:focus', text, slowly: true });
    },
    press: (key) => call('browser_press_key', { key }),
    drag: ({ css, toCss }) => call('browser_drag', { startTarget: css, endTarget: toCss }),
    upload: ({ css, paths }) => click(css).then(() => call('browser_file_upload', { paths })),
    snapshot: () => call('browser_snapshot'),
  };
}

/** It takes only the ids of its last snapshot, and can add a new snapshot to an action's reply. */
function devtools({ call }: Contestant): Hands {
  let last = '';
  const snapshot = async (): Reply => (last = await call('take_snapshot', { pageId: 1 }));
  const act = (tool: string, args: object): Reply =>
    call(tool, { pageId: 1, includeSnapshot: true, ...args });
  const uidOf = ({ role = '', name, text }: Target = {}): string | undefined => {
    const lines = last.split('\n').filter((line) => line.includes(name ?? text ?? ''));
    const ofRole = lines.filter((line) => line.includes(` ${role} "`));
    const line = ofRole.find((one) => one.includes(`"${name ?? ''}"`)) ?? ofRole[0] ?? lines.at(-1);
    return /uid=(\S+)/.exec(line ?? '')?.[1];
  };
  return {
    prepare: snapshot,
    click: (_, target) => act('click', { uid: uidOf(target) }),
    hover: ({ target }) => act('hover', { uid: uidOf(target) }),
    fill: ({ target, value }) => act('fill', { uid: uidOf(target), value }),
    async type({ target, text }) {
      await call('click', { pageId: 1, uid: uidOf(target) });
      return call('type_text', { pageId: 1, text });
    },
    press: (key) => act('press_key', { key }),
    drag: ({ target, to }) => act('drag', { from_uid: uidOf(target), to_uid: uidOf(to as Target) }),
    upload: ({ target, paths }) => act('upload_file', { uid: uidOf(target), filePaths: paths }),
    snapshot,
  };
}
