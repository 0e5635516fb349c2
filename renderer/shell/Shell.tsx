import './shell.css';
import { PANELS } from '../panels/index.ts';
import { Pane, Split } from '../ui/layout.tsx';
import { Boundary } from './Boundary.tsx';
import { useNavigation } from './navigation.ts';
import { Sidebar } from './Sidebar.tsx';
import { Toasts } from './Toasts.tsx';

export function Shell() {
  const current = useNavigation(({ panel }) => panel);
  const { id, view: View } = PANELS.find((panel) => panel.id === current) ?? PANELS[0];
  return (
    <div className="shell">
      <Sidebar />
      <div className="workspace">
        <Split id="shell" size={380} minSizes={[420, 300]}>
          <main className="pane">
            <Boundary key={id}>
              <View />
            </Boundary>
          </main>
          {/* A column of its own, because the browser's native view covers whatever lies over the main area. */}
          <aside className="pane">
            <Pane title="Approvals">{null}</Pane>
            <Toasts />
          </aside>
        </Split>
      </div>
    </div>
  );
}
