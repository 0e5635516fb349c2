// State that a careless write would damage.
import { createContext, useContext, useMemo, useState } from 'react';
import { createRoot } from 'react-dom/client';

const Panel = createContext(null);
Panel.displayName = 'Panel';

function Shell({ children }) {
  const [saving] = useState(false);
  const [wide] = useState(true);
  const [pinned] = useState(true);
  const value = useMemo(() => ({ locked: false, pinned }), [pinned]);
  return (
    <Panel.Provider value={value}>
      <p id="shell">{`saving ${saving}, wide ${wide}, pinned ${pinned}`}</p>
      {children}
    </Panel.Provider>
  );
}

function Reader() {
  const { locked, pinned } = useContext(Panel);
  return <p id="reader">{`locked ${locked}, pinned ${pinned}`}</p>;
}

createRoot(document.getElementById('root')).render(
  <Shell>
    <Reader />
  </Shell>,
);
