'use client';

export function Like({ name }) {
  return <button>Like {name}</button>;
}
