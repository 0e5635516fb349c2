<script setup>
import { useAsyncState } from '@vueuse/core';
import { computed } from 'vue';
import PageHeader from '../components/PageHeader.vue';
import { api } from '../lib/api.js';
import { daysBetween, formatDay } from '../lib/dates.js';
import { formatMoney, grossOf } from '../lib/money.js';
import { useSessionStore } from '../stores/session.js';

const session = useSessionStore();
const { state: summary, error } = useAsyncState(() => api.get('/summary'), null);

const figures = computed(() => [
  { title: 'Received', value: summary.value.paid },
  { title: 'Outstanding', value: summary.value.outstanding },
  { title: 'Spent', value: summary.value.spent },
]);
</script>

<template>
  <PageHeader title="Welcome back" :description="`Your books on ${formatDay(session.today)}.`" />
  <el-alert v-if="error" type="error" :title="error.message" :closable="false" />
  <el-skeleton v-else-if="!summary" :rows="6" />
  <template v-else>
    <el-row :gutter="12">
      <el-col v-for="figure in figures" :key="figure.title" :span="8">
        <el-card shadow="never">
          <el-statistic :title="figure.title" :value="figure.value" :formatter="formatMoney" />
        </el-card>
      </el-col>
    </el-row>
    <el-card shadow="never" class="overdue" :header="`${summary.overdue.length} overdue invoices`">
      <el-table :data="summary.overdue.slice(0, 6)" row-key="id">
        <el-table-column prop="number" label="Number" />
        <el-table-column prop="client" label="Client" />
        <el-table-column
          label="Days late"
          align="right"
          :formatter="(row) => daysBetween(row.dueOn, session.today)"
        />
        <el-table-column label="Total" align="right" :formatter="(row) => formatMoney(grossOf(row))" />
      </el-table>
    </el-card>
  </template>
</template>

<style scoped>
.overdue {
  margin-top: 12px;
}
</style>
