<script setup>
import { ElMessage } from 'element-plus';
import { computed, reactive, useTemplateRef, watch } from 'vue';
import { useSubmit } from '../composables/useSubmit.js';
import { daysBetween } from '../lib/dates.js';
import { formatMoney, grossOf, toCents } from '../lib/money.js';
import { useInvoicesStore } from '../stores/invoices.js';

const props = defineProps({ invoice: Object });
const open = defineModel({ type: Boolean });

const invoices = useInvoicesStore();
const formRef = useTemplateRef('invoiceForm');
const form = reactive({ client: '', amount: 0, taxRate: 21, dueOn: '' });
const net = computed(() => toCents(form.amount ?? 0));
const total = computed(() => grossOf({ net: net.value, taxRate: form.taxRate }));

const rules = {
  client: [{ required: true, whitespace: true, message: 'Name the client.', trigger: 'blur' }],
  amount: [{ required: true, type: 'number', min: 1, message: 'Enter at least €1.', trigger: 'change' }],
  dueOn: [
    { required: true, message: 'Choose a due date.', trigger: 'change' },
    {
      validator: (rule, day) => daysBetween(props.invoice.issuedOn, day) >= 0,
      message: 'It cannot be due before it was issued.',
      trigger: 'change',
    },
  ],
};

watch(open, (opened) => {
  if (!opened) return;
  const { client, net, taxRate, dueOn } = props.invoice;
  Object.assign(form, { client, amount: net / 100, taxRate, dueOn });
});

const { submit, submitting } = useSubmit(formRef, async () => {
  const { client, taxRate, dueOn } = form;
  await invoices.update(props.invoice.id, { client, net: net.value, taxRate, dueOn });
  ElMessage.success(`${props.invoice.number} saved`);
  open.value = false;
});
</script>

<template>
  <el-dialog v-model="open" :title="`Edit invoice ${invoice?.number}`" width="480" destroy-on-close>
    <el-form ref="invoiceForm" :model="form" :rules="rules" label-width="110px">
      <el-form-item label="Client" prop="client">
        <el-input v-model="form.client" name="client" />
      </el-form-item>
      <el-form-item label="Net amount" prop="amount">
        <el-input-number
          v-model="form.amount"
          name="net"
          :precision="2"
          :step="10"
          controls-position="right"
        />
      </el-form-item>
      <el-form-item label="VAT" prop="taxRate">
        <el-radio-group v-model="form.taxRate">
          <el-radio v-for="rate in [0, 9, 21]" :key="rate" :value="rate">{{ rate }}%</el-radio>
        </el-radio-group>
      </el-form-item>
      <el-form-item label="Due on" prop="dueOn">
        <el-date-picker v-model="form.dueOn" name="dueOn" value-format="YYYY-MM-DD" />
      </el-form-item>
      <el-form-item label="Total">
        <strong>{{ formatMoney(total) }}</strong>
      </el-form-item>
    </el-form>
    <template #footer>
      <el-button @click="open = false">Cancel</el-button>
      <el-button type="primary" :loading="submitting" @click="submit">Save invoice</el-button>
    </template>
  </el-dialog>
</template>
