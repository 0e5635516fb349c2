import { Fragment, useState } from 'react';
import { Snippet } from '../../ui/CodeView.tsx';
import { Segmented } from '../../ui/fields.tsx';

const KINDS = [
  { value: 'any', label: 'Any page' },
  { value: 'neo', label: 'Neo.mjs' },
  { value: 'vite', label: 'React or Vue on Vite' },
] as const;

export function AppSetup({ bridgeUrl, clientPackage }: { bridgeUrl: string; clientPackage: string }) {
  const [kind, setKind] = useState<(typeof KINDS)[number]['value']>('any');
  const steps = {
    any: [
      {
        text: "Nothing to install. Ask your agent, and the page opens in Sightline's browser.",
        label: 'the prompt',
        language: 'text',
        code: 'Open http://localhost:5173 with Sightline and tell me what is on the page.',
      },
    ],
    neo: [
      {
        text: 'Add these to neo-config.json, and reload the app.',
        label: "the app's configuration",
        language: 'js',
        code: `"useAiClient": true,\n"neuralLinkUrl": "${bridgeUrl}",\n"enableHotPatching": true`,
      },
    ],
    vite: [
      {
        text: "To use your own browser, add Sightline's client to the project.",
        label: 'the command',
        language: 'text',
        code: `npm install --save-dev "${clientPackage}"`,
      },
      {
        text: 'Then add its plugin to the Vite configuration.',
        label: "the app's configuration",
        language: 'js',
        code: "import sightline from '@sightline/client/vite';\n\nexport default { plugins: [sightline()] };",
      },
    ],
  };
  return (
    <>
      <div className="row">
        <Segmented label="Kind of app" choices={KINDS} value={kind} onChange={setKind} />
      </div>
      {steps[kind].map(({ text, ...snippet }) => (
        <Fragment key={text}>
          <p className="muted">{text}</p>
          <Snippet {...snippet} />
        </Fragment>
      ))}
    </>
  );
}
