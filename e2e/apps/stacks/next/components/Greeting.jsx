'use client';

export function Greeting() {
  return <p>{typeof window === 'undefined' ? 'Hello from afar' : 'Hello from here'}</p>;
}
