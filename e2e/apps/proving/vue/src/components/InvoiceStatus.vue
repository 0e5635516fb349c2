<script setup>
import { computed } from 'vue';
import { isOverdue } from '../lib/dates.js';
import { STATUSES } from '../stores/invoices.js';
import { useSessionStore } from '../stores/session.js';

const props = defineProps({ invoice: { type: Object, required: true } });
const session = useSessionStore();

const status = computed(() =>
  isOverdue(props.invoice, session.today)
    ? { label: 'Overdue', type: 'danger' }
    : STATUSES.find(({ value }) => value === props.invoice.status),
);
</script>

<template>
  <el-tag :type="status.type" size="small" disable-transitions>{{ status.label }}</el-tag>
</template>
