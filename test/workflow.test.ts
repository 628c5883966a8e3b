import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'

const lint = (input: string) => spawnSync('actionlint', ['-'], { input, encoding: 'utf8' })
const workflow = /^```yaml\n([^]*?)^```/m.exec(readFileSync(packagePath('docs/ci.md'), 'utf8'))![1]

test.skipIf(lint('').error)('the workflow in the docs passes actionlint (scripts/with-actionlint.sh)', () => {
  expect(lint(workflow)).toMatchObject({ status: 0, stdout: '' })
  expect(lint(workflow.replace('github.run_id', 'github.run')).status).toBe(1)
})
