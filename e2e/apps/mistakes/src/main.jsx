// Most of these components make one of React's usual mistakes on purpose.
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Price() {
  const [quantity, setQuantity] = useState(1);
  const total = useMemo(() => quantity * 4, []);
  return (
    <button onClick={() => setQuantity(quantity + 1)} aria-label="More">
      {total}
    </button>
  );
}

function Shortcut() {
  const [presses, setPresses] = useState(0);
  useEffect(() => {
    const onKey = ({ key }) => key === 'F2' && setPresses(presses + 1);
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [setPresses]);
  return <p>{presses} presses</p>;
}

function Tags() {
  const [tags, setTags] = useState(['new']);
  function addTag() {
    tags.push('sale');
    setTags(tags);
  }
  return (
    <button onClick={addTag} aria-label="Tag">
      {tags.join()}
    </button>
  );
}

function Nickname() {
  const [text, setText] = useState('');
  const Field = () => (
    <input aria-label="Nickname" value={text} onChange={(event) => setText(event.target.value)} />
  );
  return <Field />;
}

function Menu() {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    for (const target of [document, window])
      target.addEventListener('keydown', ({ key }) => key === 'F4' && setOpen(target === document));
  }, []);
  return isOpen && <p>Menu</p>;
}

function Queue() {
  const [jobs, setJobs] = useState(
    ['Roast', 'Grind', 'Pack', 'Label'].map((name) => ({ name, note: 'Due by noon' })),
  );
  function postpone() {
    setJobs((current) => current);
    setJobs([...jobs.slice(1), jobs[0]]);
  }
  return (
    <section aria-label="Queue">
      <h2>
        <button onClick={postpone}>Postpone</button>
      </h2>
      {jobs.map(({ name }) => (
        <p key={name}>{name}</p>
      ))}
    </section>
  );
}

function Sound() {
  const [round, setRound] = useState(0);
  const clicks = useRef(0);
  const next = round + 1;
  const label = useMemo(() => `Round ${next}`, [round]);
  const advance = useCallback(() => {
    clicks.current++;
    setRound((earlier) => earlier + 1);
    const body = JSON.stringify({ user: 'ada', password: 'correct-horse' });
    fetch('/rounds', { method: 'POST', body });
  }, []);
  useEffect(() => void (document.title = label), [label]);
  return (
    <p>
      <button onClick={advance}>Next round</button>
      <input key={round} aria-label="Answer" />
    </p>
  );
}

createRoot(document.getElementById('root')).render(
  <>
    <Price />
    <Shortcut />
    <Tags />
    <Nickname />
    <Menu />
    <Queue />
    <Sound />
  </>,
);
