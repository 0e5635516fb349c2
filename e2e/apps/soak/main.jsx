import { createRoot } from 'react-dom/client';
import { create } from 'zustand';

const useBoard = create(() => ({ clicks: 0, marks: {} }));

function Board() {
  const { clicks, marks } = useBoard();
  const click = () => {
    console.log('Clicked', clicks + 1);
    useBoard.setState({ clicks: clicks + 1 });
  };
  return (
    <main>
      <button onClick={click}>Count</button>
      <p>Clicks: {clicks}</p>
      <p>Agents seen: {Object.keys(marks).length}</p>
    </main>
  );
}

createRoot(document.getElementById('root')).render(<Board />);
