<script setup>
import { computed, ref } from 'vue';

const search = ref('');
const inviting = ref(false);
const people = Array.from({ length: 50 }, (_, id) => ({ id, name: `Person ${id}` }));
const shown = computed(() => people.filter(({ name }) => name.includes(search.value)));
</script>

<template>
  <el-input id="search" v-model="search" />
  <el-button id="invite" @click="inviting = true">Invite</el-button>
  <el-table :data="shown">
    <el-table-column prop="name" label="Name" />
    <el-table-column v-slot="{ row }" label="Number">
      <el-tag>{{ row.id }}</el-tag>
    </el-table-column>
  </el-table>
  <el-dialog v-model="inviting" title="Invite someone" append-to-body />
</template>
