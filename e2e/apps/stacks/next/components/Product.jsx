import { format } from '../lib/pricing.js';
import { AddButton } from './AddButton.jsx';

export function Product({ name, cents }) {
  return (
    <>
      <p>
        {name} {format(cents)}
      </p>
      <AddButton product={{ name, cents }} />
    </>
  );
}
