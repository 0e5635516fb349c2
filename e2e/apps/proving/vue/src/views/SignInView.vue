<script setup>
import { Notebook } from '@element-plus/icons-vue';
import { reactive, useTemplateRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { useSubmit } from '../composables/useSubmit.js';
import { useSessionStore } from '../stores/session.js';

const route = useRoute();
const router = useRouter();
const session = useSessionStore();
const form = reactive({ email: '', password: '' });

const rules = {
  email: [{ required: true, type: 'email', message: 'Enter a valid email address.', trigger: 'blur' }],
  password: [{ required: true, message: 'Enter your password.', trigger: 'blur' }],
};

const { submit, submitting } = useSubmit(useTemplateRef('signInForm'), async () => {
  await session.signIn(form);
  await router.replace(route.query.redirect ?? '/');
});
</script>

<template>
  <main class="sign-in">
    <el-card>
      <div class="brand">
        <el-icon><Notebook /></el-icon> Ledger
      </div>
      <h1>Sign in to your books</h1>
      <el-form
        ref="signInForm"
        :model="form"
        :rules="rules"
        label-position="top"
        size="large"
        hide-required-asterisk
        @submit.prevent="submit"
      >
        <el-form-item label="Email" prop="email">
          <el-input v-model="form.email" name="email" autocomplete="username" />
        </el-form-item>
        <el-form-item label="Password" prop="password">
          <el-input
            v-model="form.password"
            name="password"
            type="password"
            autocomplete="current-password"
            show-password
          />
        </el-form-item>
        <el-button type="primary" native-type="submit" :loading="submitting">Sign in</el-button>
      </el-form>
    </el-card>
  </main>
</template>

<style scoped>
.sign-in {
  display: grid;
  place-items: center;
  min-height: 100vh;
}

.el-card {
  --el-card-padding: 32px;
  width: 380px;
}

h1 {
  margin: 12px 0 20px;
}

.el-button {
  width: 100%;
}
</style>
