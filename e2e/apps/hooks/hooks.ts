import { useEffect, useRef, useState, useTransition } from 'react';
import { create } from 'zustand';

export const useShelf = create(() => ({ books: 3 }));

export function useCounter(start: number) {
  const renders = useRef(0);
  const [value, setValue] = useState<number>(start);
  useEffect(() => void renders.current++);
  return [value, setValue] as const;
}

export function usePager() {
  const books = useShelf((shelf) => shelf.books);
  useTransition();
  const [page, setPage] = useCounter(1);
  return { page, books, next: () => setPage(page + 1) };
}

export function useSession() {
  const [busy] = useState(false);
  const [signedIn] = useState(false);
  return { busy, signedIn };
}
