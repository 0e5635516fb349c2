import { useBasket } from './basket.js';

export default function Late() {
  return <output id="late">{useBasket().items}</output>;
}
