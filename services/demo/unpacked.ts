/** Vite's native parts cannot read inside Electron's archive, so an installed app keeps a copy beside it. */
export function unpacked(path: string): string {
  return path.replace(/\bapp\.asar(?=[\\/])/, 'app.asar.unpacked');
}
