<script setup>
const cart = useCart();
const pay = () =>
  fetch('/api/total', { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' });
</script>

<template>
  <p id="total">{{ format(total(cart.items)) }}</p>
  <button @click="pay">Pay</button>
</template>
