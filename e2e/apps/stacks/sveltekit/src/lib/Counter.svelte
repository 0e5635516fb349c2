<script>
  import { total } from './pricing.js';
  import { Wish } from './wish.svelte.js';

  let { outer } = $props();
  let count = $state(0);
  let settings = $state.raw({ step: 1 });
  let wishes = $state([new Wish('Mug')]);
  const history = $state([]);
  const double = $derived(count * 2);
  const unread = $derived((globalThis.appCalls.push('derived'), count));

  function increment() {
    count += settings.step;
    history.push(count);
  }
</script>

<button onclick={increment}>More</button>
<button onclick={() => total()}>Sum</button>
<button onclick={() => (settings = { step: unread })}>Leap</button>
<button onclick={() => (wishes = [])}>Forget</button>
<p id="count">{count} {double} {outer} step {settings.step} [{history.join()}]</p>
<p id="wishes">{wishes.map((wish) => wish.describe()).join()}</p>

<style>
  #count {
    color: green;
  }
</style>
