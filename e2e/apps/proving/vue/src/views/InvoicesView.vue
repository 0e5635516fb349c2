<script setup>
import { Download, Search } from '@element-plus/icons-vue';
import { storeToRefs } from 'pinia';
import { computed, ref } from 'vue';
import InvoiceDialog from '../components/InvoiceDialog.vue';
import InvoiceTable from '../components/InvoiceTable.vue';
import PageHeader from '../components/PageHeader.vue';
import { useInvoiceSearch } from '../composables/useInvoiceSearch.js';
import { STATUSES, useInvoicesStore } from '../stores/invoices.js';

const invoices = useInvoicesStore();
const { total, pageCount, error } = storeToRefs(invoices);
const search = useInvoiceSearch();
const edited = ref(null);
const dialogOpen = ref(false);

const exportUrl = computed(() => {
  const { q, status, sort, order } = invoices.query;
  return `/api/invoices.csv?${new URLSearchParams({ q, status, sort, order })}`;
});

function edit(invoice) {
  edited.value = invoice;
  dialogOpen.value = true;
}
</script>

<template>
  <PageHeader title="Invoices" description="What you have billed, and what is still open.">
    <el-button tag="a" class="export" :href="exportUrl" download :icon="Download">Export CSV</el-button>
  </PageHeader>
  <el-card shadow="never">
    <div class="toolbar">
      <el-input
        v-model="search"
        name="search"
        aria-label="Search invoices"
        placeholder="Client or number"
        :prefix-icon="Search"
        clearable
      />
      <el-select
        :model-value="invoices.query.status"
        name="status"
        aria-label="Status"
        placeholder="Any status"
        clearable
        @change="invoices.narrow({ status: $event ?? '' })"
      >
        <el-option v-for="{ value, label } in STATUSES" :key="value" :value="value" :label="label" />
      </el-select>
    </div>
    <el-alert v-if="error" type="error" :title="error" :closable="false" />
    <InvoiceTable @edit="edit" />
    <div class="footer">
      <span class="muted">{{ total }} {{ total === 1 ? 'invoice' : 'invoices' }} found</span>
      <el-pagination
        v-model:current-page="invoices.query.page"
        :page-size="invoices.query.size"
        :total="total"
        layout="slot, prev, pager, next"
        background
      >
        <span>Page {{ invoices.query.page }} of {{ pageCount }}</span>
      </el-pagination>
    </div>
  </el-card>
  <InvoiceDialog v-model="dialogOpen" :invoice="edited" />
</template>

<style scoped>
.el-card {
  --el-card-padding: 14px;
}

.export {
  text-decoration: none;
}

.toolbar {
  display: grid;
  grid-template-columns: 260px 160px;
  gap: 10px;
  margin-bottom: 6px;
}

.footer {
  display: flex;
  align-items: center;
  justify-content: space-between;
  margin-top: 12px;
}
</style>
