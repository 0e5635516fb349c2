import type { Config } from '../../../services/core/settings/config-schema.ts';

type KeyOf<Value> = {
  [Key in keyof Config]-?: NonNullable<Config[Key]> extends Value ? Key : never;
}[keyof Config];

export type Field = { label: string; note?: string } & (
  | { kind: 'theme'; key: 'theme' }
  | { kind: 'switch'; key: KeyOf<boolean> }
  | { kind: 'number' | 'seconds'; key: KeyOf<number> }
  | { kind: 'text'; key: 'project' }
  | { kind: 'list'; key: 'allowedOrigins' | 'trustedOrigins' }
);

const RESTART = 'Takes effect at the next start. 0 picks a free port.';

export const SECTIONS: Record<string, Field[]> = {
  Window: [
    { kind: 'theme', key: 'theme', label: 'Theme' },
    { kind: 'switch', key: 'notifications', label: 'Notify when a request waits' },
  ],
  Safety: [
    {
      kind: 'switch',
      key: 'maskSecrets',
      label: 'Mask secrets',
      note: 'In replies, the journal, logs and exports.',
    },
    {
      kind: 'switch',
      key: 'allowHotPatching',
      label: 'Hot patching',
      note: "Lets patch_code work on pages in Sightline's browser.",
    },
    {
      kind: 'switch',
      key: 'allowNeoAgents',
      label: 'Stock Neo.mjs agents',
      note: 'Lets them use the bridge without a token.',
    },
    {
      kind: 'list',
      key: 'allowedOrigins',
      label: 'Other origins',
      note: 'Sites besides localhost whose apps may connect, with commas.',
    },
    {
      kind: 'list',
      key: 'trustedOrigins',
      label: 'Unchecked certificates',
      note: 'Sites besides localhost that open with any certificate, with commas.',
    },
  ],
  Calls: [
    { kind: 'text', key: 'project', label: 'Project', note: 'The folder of agents that name none.' },
    {
      kind: 'number',
      key: 'maxTokens',
      label: 'Reply size',
      note: 'In tokens, unless an agent asks for more.',
    },
    {
      kind: 'seconds',
      key: 'callTimeoutMs',
      label: 'Call time-out',
      note: 'Seconds that an app has to answer.',
    },
    {
      kind: 'seconds',
      key: 'approvalLapseMs',
      label: 'Approval time-out',
      note: 'Seconds until a waiting request lapses.',
    },
    {
      kind: 'seconds',
      key: 'transactionTimeoutMs',
      label: 'Transaction time-out',
      note: "Seconds until an agent's locks end.",
    },
  ],
  Ports: [
    { kind: 'number', key: 'port', label: 'MCP port', note: RESTART },
    { kind: 'number', key: 'bridgePort', label: 'Bridge port', note: RESTART },
  ],
};
