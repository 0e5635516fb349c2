import type { AgentInfo } from '../../services/core/agents/agent.ts';
import { useFeed } from '../host.ts';
import { useCalls } from '../panels/activity/calls.ts';
import type { Tone } from '../ui/labels.tsx';

export interface ShownAgent extends AgentInfo {
  state: string;
  tone: Tone;
}

/** The agents with their states, connected ones first. */
export function useAgents(): ShownAgent[] {
  const agents = useFeed('agents.list') ?? [];
  const waiting = useFeed('approvals.waiting') ?? [];
  const running = useCalls((calls) => calls.running);

  function stateOf({ name, connected, paused }: AgentInfo): [state: string, tone: Tone] {
    if (!connected) return paused ? ['paused, disconnected', 'violet'] : ['disconnected', 'neutral'];
    if (paused) return ['paused', 'violet'];
    if (waiting.some(({ agent }) => agent === name)) return ['waiting for approval', 'warn'];
    return running.some(({ agent }) => agent === name) ? ['working', 'accent'] : ['idle', 'ok'];
  }

  return agents
    .toSorted((a, b) => Number(b.connected) - Number(a.connected))
    .map((agent) => {
      const [state, tone] = stateOf(agent);
      return { ...agent, state, tone };
    });
}
