<script setup>
import Cart from './Cart.vue';
import Clock from './Clock.vue';
import Row from './Row.vue';
</script>

<template>
  <main>
    <Cart title="Your cart" />
    <Clock />
    <Row v-for="index in 200" :key="index" :index="index" />
  </main>
</template>
