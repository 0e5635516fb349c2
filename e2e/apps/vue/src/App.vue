<script setup>
import { provide, ref } from 'vue';
import { useBasket } from './basket.js';

const basket = useBasket();
provide('theme', ref('light'));
</script>

<template>
  <p id="stores">{{ basket.items.join() }} for {{ basket.customer.name }}</p>
  <button id="order" @click="basket.add('jam')">Order</button>
  <RouterView />
</template>
