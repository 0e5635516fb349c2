<script setup>
defineProps({ name: String, cents: Number });
const cart = useCart();
</script>

<template>
  <p>{{ name }} {{ format(cents) }}</p>
  <button @click="cart.items.push({ name, cents })">Add {{ name }}</button>
</template>
