// Hooks that lie among libraries' hooks, in other files, and in wrapped components.
import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query';
import { createContext, forwardRef, memo, StrictMode, Suspense, useContext, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { useCounter, usePager, useSession } from './hooks.ts';

const calls = Object.assign(window, { calls: { count: 0 } }).calls;
const Session = createContext({ busy: false, signedIn: false });

function SessionProvider({ children }) {
  calls.count++;
  const session = useSession();
  return <Session.Provider value={session}>{children}</Session.Provider>;
}

const Library = memo(function Library() {
  calls.count++;
  const [first] = useState('a');
  useQuery({ queryKey: ['titles'], queryFn: () => [], initialData: [], staleTime: Infinity });
  const [second] = useState('a');
  const { page, next } = usePager();
  const [third] = useState('a');
  const { busy, signedIn } = useContext(Session);
  return (
    <button id="next" onClick={next}>
      {[first, second, third, page, busy, signedIn].join(' ')}
    </button>
  );
});

const Field = memo(
  forwardRef<HTMLInputElement>(function Field(_, ref) {
    calls.count++;
    const [size] = useCounter(10);
    return <input ref={ref} size={size} />;
  }),
);

let loading: Promise<unknown> | undefined = Promise.resolve().then(() => (loading = undefined));

function Late() {
  const [early] = useState(1);
  if (loading) throw loading;
  const [late] = useState(2);
  return <p id="late">{early + late}</p>;
}

function useNothing() {}

/** Its instances call different hooks, so the names of one do not hold for the other. */
function Mixed({ useExtra }) {
  useExtra();
  const [label] = useState('mixed');
  return <p>{label}</p>;
}

function Row({ sign }) {
  const [marked, setMarked] = useState(false);
  if (marked !== sign > 0) setMarked(sign > 0);
  return <li>{String(marked)}</li>;
}

function Rows() {
  const [rows, setRows] = useState(() => Array.from({ length: 30 }, (_, id) => ({ id, title: `Row ${id}` })));
  return (
    <>
      <button id="reverse" onClick={() => setRows(rows.toReversed())}>
        Reverse
      </button>
      {rows.map(({ id }) => (
        <Row key={id} sign={rows[0].id} />
      ))}
    </>
  );
}

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <QueryClientProvider client={new QueryClient()}>
      <SessionProvider>
        <Library />
        <Field />
        <Mixed useExtra={useNothing} />
        <Mixed useExtra={useSession} />
        <Rows />
        <Suspense>
          <Late />
        </Suspense>
      </SessionProvider>
    </QueryClientProvider>
  </StrictMode>,
);
