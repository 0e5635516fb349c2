<script setup>
import { ref } from 'vue';

const items = ref([{ name: 'Tea', count: 3 }]);
const isOpen = ref(true);
</script>

<template>
  <v-app>
    <v-card title="Stock">
      <v-switch v-model="isOpen" label="Open" />
      <v-btn id="restock" @click="items[0].count++">Restock</v-btn>
      <v-data-table :items="items" />
    </v-card>
  </v-app>
</template>
