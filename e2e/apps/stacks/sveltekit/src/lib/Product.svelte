<script>
  import { add } from './cart.svelte.js';
  import { format } from './pricing.js';

  let { name, cents } = $props();
</script>

<p id={name}>{name} {format(cents)}</p>
<button onclick={() => add({ name, cents })}>Add {name}</button>
