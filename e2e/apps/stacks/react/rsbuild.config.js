import { pluginReact } from '@rsbuild/plugin-react';

export default { plugins: [pluginReact()], html: { title: 'Shop' } };
