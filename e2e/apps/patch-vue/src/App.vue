<script setup>
import { useBasket } from './basket.js';
import Counter from './Counter.vue';
import Tally from './Tally.vue';

const basket = useBasket();
</script>

<template>
  <Counter :step="1" />
  <Tally />
  <button id="basket" aria-label="Add to basket" @click="basket.add()">{{ basket.items }}</button>
</template>
