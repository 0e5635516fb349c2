import { total } from '../../lib/pricing.js';

export default function BrokenPage() {
  return <p>{total()}</p>;
}
