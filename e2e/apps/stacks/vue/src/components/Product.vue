<script setup>
import { useCart } from '../lib/cart';
import { format } from '../lib/pricing';

defineProps({ name: String, cents: Number });
const cart = useCart();
</script>

<template>
  <p>{{ name }} {{ format(cents) }}</p>
  <button @click="cart.add({ name, cents })">Add {{ name }}</button>
</template>
