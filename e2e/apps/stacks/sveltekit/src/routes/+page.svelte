<script>
  import Cart from '$lib/Cart.svelte';
  import Counter from '$lib/Counter.svelte';
  import Product from '$lib/Product.svelte';

  let { data } = $props();
  let count = $state(100);
  let isReversed = $state(false);
  const products = $derived(isReversed ? data.products.toReversed() : data.products);
</script>

<button onclick={() => ((isReversed = !isReversed), count++)}>Reverse</button>
{#each products as product (product.name)}
  <Product name={product.name} cents={product.cents} />
{/each}
<Counter outer={count} first={data.products} />
<Cart />
