import './shell.css';
import { Agents } from '../agents/Agents.tsx';
import { TestExport } from '../agents/TestExport.tsx';
import { Approvals } from '../approvals/Approvals.tsx';
import { PANELS } from '../panels/index.ts';
import { Split } from '../ui/layout.tsx';
import { Boundary } from './Boundary.tsx';
import { Palette } from './Palette.tsx';
import { Sidebar } from './Sidebar.tsx';
import { StatusBar } from './StatusBar.tsx';
import { Toasts } from './Toasts.tsx';
import { useNavigation } from './navigation.ts';

export function Shell() {
  const current = useNavigation(({ panel }) => panel);
  const { id, view: View } = PANELS.find((panel) => panel.id === current) ?? PANELS[0];
  return (
    <div className="shell">
      <Sidebar />
      <div className="workspace">
        <Split id="shell" size="35%" minSizes={[420, 330]}>
          <div className="pane main-area">
            <main className="pane">
              <Boundary key={id}>
                <View />
              </Boundary>
            </main>
            <Toasts />
          </div>
          {/* A column of its own, because the browser's native view covers whatever lies over the main area. */}
          <aside className="pane">
            <Split id="supervision" orientation="vertical" size={210} minSizes={[405, 90]}>
              <Approvals />
              <Agents />
            </Split>
          </aside>
        </Split>
      </div>
      <StatusBar />
      <Palette />
      <TestExport />
    </div>
  );
}
