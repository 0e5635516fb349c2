import { useClipboard } from '@vueuse/core';
import { ElMessage, ElMessageBox } from 'element-plus';
import { useInvoicesStore } from '../stores/invoices.js';

export function useInvoiceActions() {
  const invoices = useInvoicesStore();
  const { copy } = useClipboard({ legacy: true });

  const actions = {
    async copy({ number }) {
      await copy(number);
      ElMessage.success(`Copied ${number}`);
    },
    async pay({ id, number }) {
      await invoices.update(id, { status: 'paid' });
      ElMessage.success(`${number} marked as paid`);
    },
    async remove({ id, number }) {
      await ElMessageBox.confirm('This cannot be undone.', `Delete ${number}?`, {
        type: 'warning',
        confirmButtonText: 'Delete invoice',
      });
      await invoices.remove(id);
      ElMessage.success(`${number} deleted`);
    },
  };

  async function run(command, invoice) {
    try {
      await actions[command](invoice);
    } catch (reason) {
      if (reason !== 'cancel') ElMessage.error(reason.message);
    }
  }

  return { run };
}
