export default defineEventHandler(() => [
  { name: 'Tea', cents: 300 },
  { name: 'Coffee', cents: 450 },
]);
