<script setup>
const { data: products } = await useFetch('/api/products', { key: 'products' });
</script>

<template>
  <main>
    <Product v-for="product in products" :key="product.name" v-bind="product" />
    <Counter :step="1" />
    <Cart />
  </main>
</template>
