appId: dev.sightline.app
productName: Sightline
icon: resources/icons/app.png
directories:
  output: release
publish: null

# Workers, native modules, the demo's dev server and the shim all need real files.
asar: false
npmRebuild: false
electronLanguages: [en-US]

files:
  - dist
  - resources
  # The small package, which the window tells the developer to install into an app.
  - client/dist
  - client/package.json
  - '!node_modules/**/*.{map,d.ts,d.mts,d.cts}'
  # scripts/prune.ts removes all unused packages afterwards. These are the largest, so they are not even copied.
  - '!node_modules/{@huggingface/transformers,onnxruntime-*,@img}{,/**}'
  - '!node_modules/@lancedb/*-musl{,/**}'
  - '!node_modules/{@types,electron}{,/**}'
  - '!node_modules/apache-arrow/src{,/**}'
  - '!node_modules/zod/src{,/**}'

linux:
  target: dir
  executableName: sightline
  category: Development
  extraFiles:
    - { from: scripts/launchers/linux, to: bin/sightline }
mac:
  target: dmg
  category: public.app-category.developer-tools
  extraResources:
    - { from: scripts/launchers/mac, to: bin/sightline }
win:
  target: nsis
  extraFiles:
    - { from: scripts/launchers/windows.cmd, to: bin/sightline.cmd }
