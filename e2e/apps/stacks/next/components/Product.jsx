import { format } from '../lib/pricing.js';
import { Like } from './Like.jsx';

export function Product({ name, cents }) {
  return (
    <>
      <p>
        {name} {format(cents)}
      </p>
      <Like name={name} />
    </>
  );
}
