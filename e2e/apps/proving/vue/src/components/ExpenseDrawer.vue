<script setup>
import { Upload } from '@element-plus/icons-vue';
import dayjs from 'dayjs';
import { ElMessage } from 'element-plus';
import { reactive, useTemplateRef } from 'vue';
import { useSubmit } from '../composables/useSubmit.js';
import { formatMoney, toCents } from '../lib/money.js';
import { CATEGORIES, useExpensesStore } from '../stores/expenses.js';
import { useSessionStore } from '../stores/session.js';

const RECEIPT_NEEDED_FROM = 25;
const MAX_RECEIPT_BYTES = 2 * 1024 * 1024;

const open = defineModel({ type: Boolean });

const expenses = useExpensesStore();
const session = useSessionStore();
const formRef = useTemplateRef('expenseForm');
const blank = () => ({
  description: '',
  category: '',
  amount: '',
  spentOn: '',
  billable: false,
  receipt: null,
});
const form = reactive(blank());

const rules = {
  description: [{ required: true, whitespace: true, message: 'Say what it was for.', trigger: 'blur' }],
  category: [{ required: true, message: 'Choose a category.', trigger: 'change' }],
  amount: [
    {
      required: true,
      pattern: /^\d+(?:\.\d{1,2})?$/,
      message: 'Enter an amount such as 12.50.',
      trigger: 'blur',
    },
  ],
  spentOn: [{ required: true, message: 'Choose the day.', trigger: 'change' }],
  receipt: [
    {
      validator: (rule, receipt) => Boolean(receipt) || Number(form.amount) < RECEIPT_NEEDED_FROM,
      message: `From €${RECEIPT_NEEDED_FROM}, a receipt is needed.`,
    },
  ],
};

const inFuture = (date) => dayjs(date).isAfter(session.today, 'day');

function checkSize(file) {
  if (file.size > MAX_RECEIPT_BYTES) ElMessage.error('A receipt can be 2 MB at most.');
  return file.size <= MAX_RECEIPT_BYTES;
}

function onUploaded({ name }) {
  form.receipt = name;
  formRef.value.clearValidate('receipt');
  ElMessage.success(`Uploaded ${name}`);
}

const { submit, submitting } = useSubmit(formRef, async () => {
  const amount = toCents(Number(form.amount));
  await expenses.add({ ...form, amount });
  ElMessage.success(`Expense of ${formatMoney(amount)} recorded`);
  open.value = false;
});
</script>

<template>
  <el-drawer
    v-model="open"
    title="Record an expense"
    size="420px"
    destroy-on-close
    @closed="Object.assign(form, blank())"
  >
    <el-form ref="expenseForm" :model="form" :rules="rules" label-position="top">
      <el-form-item label="Description" prop="description">
        <el-input v-model="form.description" name="description" />
      </el-form-item>
      <el-form-item label="Category" prop="category">
        <el-select v-model="form.category" name="category" filterable placeholder="Select">
          <el-option v-for="category in CATEGORIES" :key="category" :label="category" :value="category" />
        </el-select>
      </el-form-item>
      <el-form-item label="Amount" prop="amount">
        <el-input v-model="form.amount" name="amount" inputmode="decimal">
          <template #prefix>€</template>
        </el-input>
      </el-form-item>
      <el-form-item label="Spent on" prop="spentOn">
        <el-date-picker
          v-model="form.spentOn"
          name="spentOn"
          value-format="YYYY-MM-DD"
          :default-value="dayjs(session.today).toDate()"
          :disabled-date="inFuture"
        />
      </el-form-item>
      <el-form-item prop="billable">
        <el-checkbox v-model="form.billable">Bill it to a client</el-checkbox>
      </el-form-item>
      <el-form-item prop="receipt">
        <el-upload
          action="/api/receipts"
          :limit="1"
          :before-upload="checkSize"
          :on-success="onUploaded"
          :on-error="() => ElMessage.error('The upload failed.')"
          :on-remove="() => (form.receipt = null)"
        >
          <el-button :icon="Upload">Attach a receipt</el-button>
        </el-upload>
      </el-form-item>
    </el-form>
    <template #footer>
      <el-button @click="open = false">Cancel</el-button>
      <el-button type="primary" :loading="submitting" @click="submit">Save expense</el-button>
    </template>
  </el-drawer>
</template>

<style scoped>
:deep(.el-upload-list) {
  width: 380px;
}
</style>
