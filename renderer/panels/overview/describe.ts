import type { SessionInfo } from '../../../services/apps/bridge/app-session.ts';
import type { Tone } from '../../ui/labels.tsx';

const FRAMEWORKS: Record<string, string> = {
  neo: 'Neo.mjs',
  react: 'React',
  vue: 'Vue',
  svelte: 'Svelte',
  angular: 'Angular',
  dom: 'Plain DOM',
};
const TONES: Tone[] = ['accent', 'teal', 'violet', 'ok', 'warn'];

export function frameworkOf({ framework, registration }: SessionInfo): string {
  const name = Object.hasOwn(FRAMEWORKS, framework) ? FRAMEWORKS[framework] : framework;
  return [name, registration?.frameworkVersion].filter(Boolean).join(' ');
}

/** What the app's code runs in. */
export function runtimeOf({ framework, registration }: SessionInfo): string {
  if (framework !== 'neo') return 'Page';
  return registration?.isSharedWorker ? 'SharedWorker' : 'App Worker';
}

/** The colour that ties a session's row to its part of the drawing. */
export function toneAt(index: number): Tone {
  return TONES[index % TONES.length] ?? 'accent';
}

/** A page that gave no app name is named after its host, so its title is shown instead. */
export function nameOf({ appName, origin, registration }: SessionInfo): string {
  return (origin?.endsWith(`//${appName}`) && registration?.title) || appName;
}

/** Says which page a frame is in or a popup came from, by the end of its session id as the table shows it. */
export function relationOf(session: SessionInfo, sessions: SessionInfo[]): string | undefined {
  const { parentSessionId, openerSessionId } = session;
  const relativeId = parentSessionId ?? openerSessionId;
  if (relativeId === undefined) return undefined;
  const isListed = sessions.some(({ sessionId }) => sessionId === relativeId);
  return `${parentSessionId ? 'frame of' : 'opened by'} ${isListed ? relativeId.slice(-4) : 'another page'}`;
}
