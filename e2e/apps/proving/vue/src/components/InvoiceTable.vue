<script setup>
import { MoreFilled } from '@element-plus/icons-vue';
import { useInvoiceActions } from '../composables/useInvoiceActions.js';
import { formatDay } from '../lib/dates.js';
import { formatMoney, grossOf } from '../lib/money.js';
import { useInvoicesStore } from '../stores/invoices.js';
import InvoiceStatus from './InvoiceStatus.vue';

defineEmits(['edit']);

const invoices = useInvoicesStore();
const { run } = useInvoiceActions();
const defaultSort = { prop: invoices.query.sort, order: invoices.query.order };

function onSortChange({ prop, order }) {
  invoices.narrow({ sort: order ? prop : '', order: order ?? '' });
}
</script>

<template>
  <el-table
    :data="invoices.items"
    row-key="id"
    :default-sort="defaultSort"
    empty-text="No invoices match."
    @sort-change="onSortChange"
  >
    <el-table-column prop="number" label="Number" sortable="custom" width="130" />
    <el-table-column prop="client" label="Client" sortable="custom" />
    <el-table-column label="Status" width="120">
      <template #default="{ row }"><InvoiceStatus :invoice="row" /></template>
    </el-table-column>
    <el-table-column prop="dueOn" label="Due" sortable="custom" :formatter="(row) => formatDay(row.dueOn)" />
    <el-table-column
      prop="total"
      label="Total"
      sortable="custom"
      align="right"
      :formatter="(row) => formatMoney(grossOf(row))"
    />
    <el-table-column label="Actions" align="right" width="130">
      <template #default="{ row }">
        <div class="actions">
          <el-button link type="primary" :aria-label="`Edit ${row.number}`" @click="$emit('edit', row)"
            >Edit</el-button
          >
          <el-dropdown trigger="click" :persistent="false" @command="run($event, row)">
            <el-button link :icon="MoreFilled" :aria-label="`More for ${row.number}`" />
            <template #dropdown>
              <el-dropdown-menu>
                <el-dropdown-item command="pay" :disabled="row.status === 'paid'"
                  >Mark as paid</el-dropdown-item
                >
                <el-dropdown-item command="copy">Copy number</el-dropdown-item>
                <el-dropdown-item command="remove" divided>Delete</el-dropdown-item>
              </el-dropdown-menu>
            </template>
          </el-dropdown>
        </div>
      </template>
    </el-table-column>
  </el-table>
</template>

<style scoped>
.actions {
  display: flex;
  justify-content: flex-end;
  gap: 8px;
}
</style>
