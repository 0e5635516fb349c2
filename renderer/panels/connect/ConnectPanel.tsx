import { invoke, useFeed } from '../../host.ts';
import { Notice } from '../../ui/labels.tsx';
import { Page, Section } from '../../ui/layout.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';
import { AgentSetup } from './AgentSetup.tsx';
import { AppSetup } from './AppSetup.tsx';
import { DemoOffer } from './DemoOffer.tsx';

const loadOptions = () => invoke('connect.options');

/** The Overview also shows this panel until something has connected. */
export function ConnectPanel() {
  const about = useFeed('desktop.about');
  const { value: options } = useLoaded(loadOptions);
  if (!about || !options) return null;

  return (
    <Page title="Connect">
      <header>
        <h3 className="headline">Let an agent see your running app</h3>
        <p className="muted">
          It reads and changes components, state and code. You see each call, and can veto or undo it.
        </p>
      </header>
      {about.notices.map(({ problem, remedy }) => (
        <Notice key={problem} tone="warn">
          {problem} {remedy}
        </Notice>
      ))}
      <DemoOffer />
      <Section title="1. Connect an agent">
        <AgentSetup clients={options.clients} />
      </Section>
      <Section title="2. Connect an app">
        <AppSetup bridgeUrl={about.bridgeUrl} clientPackage={options.clientPackage} />
      </Section>
    </Page>
  );
}
