<script>
  import { items } from './cart.svelte.js';
  import { format, total } from './pricing.js';

  const pay = () => fetch('/api/total', { method: 'POST', body: '{}' });
</script>

<p id="total">{format(total(items))}</p>
<button onclick={pay}>Pay</button>
