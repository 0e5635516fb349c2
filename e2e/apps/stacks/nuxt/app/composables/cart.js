export const useCart = () => useState('cart', () => ({ items: [] }));
