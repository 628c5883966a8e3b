import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { expect, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'
import * as schema from './schema'

// Its ES module build calls `require`, and so does not load.
const kit: typeof import('drizzle-kit/api') = createRequire(import.meta.url)('drizzle-kit/api')

test('the migrations lead to the schema: after changing it, run `npx drizzle-kit generate`', async () => {
  const folder = packagePath('db/migrations/meta')
  const latest = readdirSync(folder)
    .filter((name) => name.endsWith('_snapshot.json'))
    .sort()
    .at(-1)
  const migrated = JSON.parse(readFileSync(`${folder}/${latest}`, 'utf8'))
  expect(await kit.generateMigration(migrated, kit.generateDrizzleJson(schema))).toEqual([])
})
