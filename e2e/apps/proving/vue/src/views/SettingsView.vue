<script setup>
import { storeToRefs } from 'pinia';
import { ref } from 'vue';
import PageHeader from '../components/PageHeader.vue';
import { useSettingsStore } from '../stores/settings.js';

const { dark, compact, reminders } = storeToRefs(useSettingsStore());
const tab = ref('appearance');
</script>

<template>
  <PageHeader title="Settings" description="These are kept in this browser." />
  <el-card shadow="never">
    <el-tabs v-model="tab">
      <el-tab-pane label="Appearance" name="appearance">
        <el-form label-width="160px" label-position="left">
          <el-form-item label="Dark theme"><el-switch v-model="dark" name="dark" /></el-form-item>
          <el-form-item label="Compact controls"><el-switch v-model="compact" name="compact" /></el-form-item>
        </el-form>
      </el-tab-pane>
      <el-tab-pane label="Reminders" name="reminders" lazy>
        <el-form label-width="160px" label-position="left">
          <el-form-item label="Remind late payers"
            ><el-switch v-model="reminders.enabled" name="reminders"
          /></el-form-item>
          <el-form-item label="Days to wait">
            <el-input-number
              v-model="reminders.afterDays"
              :min="1"
              :max="60"
              :value-on-clear="7"
              :disabled="!reminders.enabled"
            />
          </el-form-item>
        </el-form>
        <p v-if="reminders.enabled" class="muted">
          Clients are reminded after {{ reminders.afterDays }} days.
        </p>
        <p v-else class="muted">No reminders are sent.</p>
      </el-tab-pane>
    </el-tabs>
  </el-card>
</template>
