import { z } from 'zod';

export function readSettings(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

export function checkAge(age) {
  try {
    z.number().parse(age);
  } catch {
    // The form stays as it is.
  }
}

async function loadProfile() {
  await Promise.resolve();
  throw new RangeError('No profile');
}

export async function loadAll() {
  try {
    await loadProfile();
  } catch {
    // The page goes on without it.
  }
  await fetch('/index.html')
    .then((response) => response.json())
    .catch(() => undefined);
}

export function remember(theme, password) {
  localStorage.setItem('settings', JSON.stringify({ theme }));
  localStorage.setItem('authToken', password);
  sessionStorage.visited = 'yes';
  document.cookie = `theme=${theme}; max-age=60`;
}
