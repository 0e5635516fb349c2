export const load = () => ({
  products: [
    { name: 'Tea', cents: 300 },
    { name: 'Coffee', cents: 450 },
  ],
});
