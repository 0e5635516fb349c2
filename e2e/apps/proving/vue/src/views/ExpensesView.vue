<script setup>
import { Plus } from '@element-plus/icons-vue';
import { onMounted, ref } from 'vue';
import ExpenseDrawer from '../components/ExpenseDrawer.vue';
import PageHeader from '../components/PageHeader.vue';
import { formatDay } from '../lib/dates.js';
import { formatMoney } from '../lib/money.js';
import { CATEGORIES, useExpensesStore } from '../stores/expenses.js';

const expenses = useExpensesStore();
const drawerOpen = ref(false);
const categoryFilters = CATEGORIES.map((value) => ({ text: value, value }));

onMounted(expenses.load);
</script>

<template>
  <PageHeader
    title="Expenses"
    :description="`${formatMoney(expenses.total)} spent, of which ${formatMoney(expenses.billable)} is billable.`"
  >
    <el-button type="primary" :icon="Plus" @click="drawerOpen = true">New expense</el-button>
  </PageHeader>
  <el-card shadow="never">
    <el-table :data="expenses.items" row-key="id">
      <el-table-column prop="description" label="Description" />
      <el-table-column
        prop="category"
        label="Category"
        :filters="categoryFilters"
        :filter-method="(category, row) => row.category === category"
      />
      <el-table-column prop="spentOn" label="Day" sortable :formatter="(row) => formatDay(row.spentOn)" />
      <el-table-column label="Receipt" :formatter="(row) => row.receipt ?? 'None'" />
      <el-table-column prop="amount" label="Amount" sortable align="right">
        <template #default="{ row }">
          <el-tag v-if="row.billable" size="small">Billable</el-tag>
          {{ formatMoney(row.amount) }}
        </template>
      </el-table-column>
    </el-table>
  </el-card>
  <ExpenseDrawer v-model="drawerOpen" />
</template>
