<script setup>
import { computed, inject, reactive, ref, shallowRef } from 'vue';
import Row from './Row.vue';
import { Till } from './till.js';

defineProps({ title: String });
const count = ref(1);
const coupon = reactive({ code: '', percent: 10 });
const extras = reactive(new Map([['lid', 1]]));
const address = shallowRef({ city: 'London' });
const open = ref(false);
const till = shallowRef(new Till());
const theme = inject('theme');
const total = computed(() => count.value * 5);

function addOne() {
  count.value++;
}

function fail() {
  throw new Error('Cart broke');
}
</script>

<template>
  <section id="cart" :class="theme">
    <h2>{{ title }}</h2>
    <p id="summary">{{ count }} for {{ total }}, {{ coupon.percent }}% off with "{{ coupon.code }}"</p>
    <address>{{ address.city }}</address>
    <p id="till">{{ till.cash }}</p>
    <button id="add" @click="addOne">Add one</button>
    <button id="toggle" @click="open = !open">Details</button>
    <button id="break" @click="fail">Break</button>
    <input id="code" v-model="coupon.code" />
    <Row v-if="open" :index="-1" />
  </section>
</template>
