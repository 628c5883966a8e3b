import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Message } from '@/lib/domain/trial/episode'
import { callAt } from '@/test/compose/episode'
import { RequestRebuild } from './requests'

const edits = fc.array(
  fc.record({
    parent: fc.option(fc.constantFrom(1, 2), { nil: undefined }),
    keep: fc.nat(9),
    add: fc.nat(3),
  }),
)

test('any part of any request is rebuilt, through rewritten history and interleaved subagents', () => {
  fc.assert(
    fc.property(edits, fc.nat(4), fc.nat(12), (steps, from, to) => {
      const latest = new Map<number | undefined, Message[]>()
      const sent = steps.map(({ parent, keep, add }, at) => {
        const kept = (latest.get(parent) ?? []).slice(0, keep)
        const messages = Array.from({ length: add }, (_, each) => ({
          role: 'user',
          content: `${at}.${each}`,
        }))
        const whole = [...kept, ...messages]
        latest.set(parent, whole)
        return { whole, call: callAt(at + 1, { parent, messages, messages_offset: kept.length }) }
      })
      sent.forEach(({ whole, call }, at) => {
        const rebuild = new RequestRebuild(call, { from, to })
        for (let earlier = at - 1; !rebuild.isDone; earlier--) rebuild.addEarlier(sent[earlier]!.call)
        expect(rebuild.messages.map(({ message }) => message)).toEqual(whole.slice(from, to))
      })
    }),
    { seed: 1 },
  )
})
