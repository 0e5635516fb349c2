<script>
  import { onMount } from 'svelte';

  let { children } = $props();
  onMount(() => (document.body.dataset.ready = 'true'));
</script>

<nav><a href="/">Shop</a> <a href="/about">About</a></nav>
{@render children()}
