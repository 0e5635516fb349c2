<script setup>
import { ArrowDown, Document, Notebook, Odometer, Setting, Wallet } from '@element-plus/icons-vue';
import { useRouter } from 'vue-router';
import { useSessionStore } from '../stores/session.js';

const PAGES = [
  { path: '/', label: 'Dashboard', icon: Odometer },
  { path: '/invoices', label: 'Invoices', icon: Document },
  { path: '/expenses', label: 'Expenses', icon: Wallet },
  { path: '/settings', label: 'Settings', icon: Setting },
];

const router = useRouter();
const session = useSessionStore();

async function signOut() {
  await session.signOut();
  await router.push({ name: 'sign-in' });
}
</script>

<template>
  <el-container class="layout">
    <el-aside width="200px">
      <div class="brand">
        <el-icon><Notebook /></el-icon> Ledger
      </div>
      <el-menu router :default-active="$route.path">
        <el-menu-item v-for="page in PAGES" :key="page.path" :index="page.path">
          <el-icon><component :is="page.icon" /></el-icon>
          <span>{{ page.label }}</span>
        </el-menu-item>
      </el-menu>
    </el-aside>
    <el-container>
      <el-header height="48px">
        <el-dropdown trigger="click" @command="signOut">
          <el-button text>
            {{ session.user?.email }}
            <el-icon class="el-icon--right"><ArrowDown /></el-icon>
          </el-button>
          <template #dropdown>
            <el-dropdown-menu>
              <el-dropdown-item command="sign-out">Sign out</el-dropdown-item>
            </el-dropdown-menu>
          </template>
        </el-dropdown>
      </el-header>
      <el-main>
        <RouterView />
      </el-main>
    </el-container>
  </el-container>
</template>

<style scoped>
.layout {
  min-height: 100vh;
}

.el-aside {
  border-right: 1px solid var(--el-border-color-light);
  background: var(--el-bg-color);
}

.brand {
  height: 48px;
  padding: 0 22px;
}

.el-menu {
  border-right: 0;
}

.el-header {
  display: flex;
  align-items: center;
  justify-content: flex-end;
  border-bottom: 1px solid var(--el-border-color-light);
  background: var(--el-bg-color);
}

.el-main {
  padding: 14px 20px;
}
</style>
