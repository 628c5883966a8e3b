import { expect, it } from 'vitest'
import { skipSharedStart } from './shared-start'

const start = 'bash {"keystrokes":"cat > app.conf; echo port='

it('begins a little before the first difference', () => {
  expect(skipSharedStart(`${start}80"}`, `${start}443"}`)).toBe('bash …conf; echo port=80"}')
  expect(skipSharedStart(start, `${start}443`)).toBe('bash …conf; echo port=')
})

it('leaves a text whole that differs early, not at all, or from nothing', () => {
  expect(skipSharedStart('guess {"word":"slate"}', 'guess {"word":"house"}')).toBe('guess {"word":"slate"}')
  expect(skipSharedStart(start, start)).toBe(start)
  expect(skipSharedStart(start, undefined)).toBe(start)
})
