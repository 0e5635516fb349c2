<script setup>
import { List } from 'immutable';
import { defineStore } from 'pinia';
import { computed, customRef, ref } from 'vue';
import Classic from './Classic.vue';

const touch = (name, value) => (globalThis.touched.push(name), value);
const shelf = defineStore('shelf', {
  state: () => ({ items: ['tea'] }),
  getters: { size: ({ items }) => items.length, audited: () => touch('getter', 1) },
})();

const count = ref(1);
const names = ref(List(['Ada']));
const shown = computed(() => touch('shown', count.value * 2));
const unused = computed(() => touch('unused', count.value));
const once = computed(() => touch('once', count.value));
const custom = customRef((track) => ({ get: () => (track(), touch('custom', 'typed')), set() {} }));
const classic = ref();
touch('start', once.value);
defineExpose({ unused });
</script>

<template>
  <button id="add" @click="count++">{{ shown }} {{ custom }} {{ shelf.items }} {{ String(names) }}</button>
  <Classic ref="classic" />
</template>
