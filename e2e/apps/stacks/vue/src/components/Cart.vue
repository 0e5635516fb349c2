<script setup>
import { useCart } from '../lib/cart';
import { format, total } from '../lib/pricing';

const cart = useCart();
</script>

<template>
  <p id="total">{{ format(total(cart.items)) }}</p>
</template>
