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
  - '!node_modules/**/*.{map,d.ts,d.mts,d.cts}'
  # LanceDB loads these only for its own embedding functions.
  - '!node_modules/{openai,@huggingface/transformers}{,/**}'
  - '!node_modules/@lancedb/lancedb/node_modules/{openai,@huggingface}{,/**}'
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
