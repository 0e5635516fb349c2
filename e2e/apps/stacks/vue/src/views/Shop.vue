<script setup>
import { onMounted } from 'vue';
import Cart from '../components/Cart.vue';
import Counter from '../components/Counter.vue';
import Product from '../components/Product.vue';

onMounted(() => (document.body.dataset.ready = 'true'));
</script>

<template>
  <main>
    <Product name="Tea" :cents="300" />
    <Product name="Coffee" :cents="450" />
    <Counter :step="1" />
    <Cart />
  </main>
</template>
