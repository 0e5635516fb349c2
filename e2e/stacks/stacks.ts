import { serveAngular, serveNext, serveNuxt, serveRsbuild, serveVite } from '../apps/stacks/serve.ts';

const ITEMS = 'Product Product Counter Cart';

const react = {
  folder: 'react',
  framework: 'react',
  tree: `App(Shop(${ITEMS}))`,
  counter: 'src/components/Counter.jsx',
  write: 'setCount(count + step)',
  step: 'step',
  pricing: 'src/lib/pricing.js',
  store: 'useCart',
  router: 'react-router',
};

const vue = {
  framework: 'vue',
  write: 'count.value += props.step',
  step: 'props.step',
  router: 'vue-router',
};

const next = {
  ...react,
  folder: 'next',
  tree: 'RootLayout(ShopPage(LinkComponent Product(AddButton) Product(AddButton) Counter Cart))',
  counter: 'components/Counter.jsx',
  pricing: 'lib/pricing.js',
  router: 'next',
  onDisk: ['function', 'component'],
  hasServer: true,
  reportsMismatches: true,
};

/**
 * One shop on each stack. `write` is the code by which its counter counts, and `step` what that adds. `onDisk` lists
 * the kinds of patch that edit the file, and `reloads` is set if a patch to a script reloads the page.
 */
export const STACKS: Record<string, any> = {
  'React, Vite': { ...react, serve: (home) => serveVite(home, 'react') },
  'Vue, Vite': {
    ...vue,
    serve: (home) => serveVite(home, 'vue'),
    folder: 'vue',
    tree: `App(Shop(${ITEMS}))`,
    counter: 'src/components/Counter.vue',
    pricing: 'src/lib/pricing.js',
    store: 'cart',
  },
  'Next.js, Turbopack': { ...next, serve: (home) => serveNext(home, 'turbopack') },
  'Next.js, webpack': { ...next, serve: (home) => serveNext(home, 'webpack') },
  Nuxt: {
    ...vue,
    serve: serveNuxt,
    folder: 'nuxt',
    tree: `app(default(NuxtLink index(${ITEMS})))`,
    counter: 'app/components/Counter.vue',
    pricing: 'shared/utils/pricing.js',
    store: 'cart',
    hasServer: true,
    reportsMismatches: true,
  },
  SvelteKit: {
    serve: (home) => serveVite(home, 'sveltekit'),
    folder: 'sveltekit',
    framework: 'svelte',
    tree: `+layout(+page(${ITEMS}))`,
    counter: 'src/lib/Counter.svelte',
    write: 'count += settings.step',
    step: 'settings.step',
    pricing: 'src/lib/pricing.js',
    store: 'cart',
    router: 'sveltekit',
    onDisk: ['component'],
    hasServer: true,
  },
  Angular: {
    serve: serveAngular,
    folder: 'angular',
    framework: 'angular',
    tree: `App(Shop(${ITEMS} Order))`,
    counter: 'src/app/counter.ts',
    markup: 'src/app/counter.html',
    write: 'this.count.update((count) => count + this.step())',
    step: 'this.step()',
    pricing: 'src/app/pricing.ts',
    store: 'CartStore',
    router: 'angular',
    onDisk: ['function', 'component'],
    reloads: true,
  },
  'React, Rsbuild': { ...react, serve: serveRsbuild, onDisk: ['function', 'component'] },
};
