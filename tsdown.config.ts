import { defineConfig } from 'tsdown'

export default defineConfig({
  entry: {
    cli: 'lib/cli/main.ts',
    'embedded-database': 'db/embedded/main.ts',
  },
  platform: 'node',
  target: 'node20',
  dts: false,
})
