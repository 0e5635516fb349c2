import { ElMessage } from 'element-plus';
import { ref } from 'vue';

/** Runs the action once the form is valid, and shows why it failed if it does. */
export function useSubmit(formRef, action) {
  const submitting = ref(false);

  async function submit() {
    const valid = await formRef.value.validate(() => {});
    if (!valid) return;
    submitting.value = true;
    try {
      await action();
    } catch (error) {
      ElMessage.error(error.message);
    } finally {
      submitting.value = false;
    }
  }

  return { submit, submitting };
}
