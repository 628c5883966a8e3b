// Checked by `tsc`, and never run.
import { expectTypeOf, it } from 'vitest'
import { checks, defineEval, matrix, z } from '@/lib/sdk'

it('gives the types of the Tasks to prompts and to the arguments of checks', () => {
  defineEval({
    tasks: [{ name: 'a', input: { order: 7 }, expected: { total: 19.9 } }],
    setup: () => ({ url: '' }),
    agents: matrix({
      prompts: { plain: '{{order}}', made: (input) => expectTypeOf(input.order).toBeNumber() },
      models: ['openai/a', { model: 'openai/b', endpoint: ({ url }) => url }],
    }),
    verifiers: [
      checks.equals(),
      checks.equals({ ignoreCase: true, expected: { a: [1] } }),
      checks.number((task) => expectTypeOf(task.expected.total).toBeNumber(), { tolerance: 0.1 }),
      checks.number({ tolerance: (task) => task.metadata.tolerance }),
      checks.toolCalled('refund', { arguments: { id: (task) => task.input.order } }),
      checks.toolOrder(['find', { name: 'refund', arguments: { why: /late/ } }]),
      checks.schema(z.object({ total: z.number() })),
      checks.schema(),
      checks.contains([1, 'a']),
      checks.maxCost((task) => task.expected.total),
      checks.rubric((task) => task.input.order, { model: 'openai/j', endpoint: ({ url }) => url }),
      checks.agrees({ model: 'openai/j', expected: (task) => task.expected.total }),
      // @ts-expect-error A tolerance is a number.
      checks.number({ tolerance: true }),
      // @ts-expect-error There is no such option.
      checks.contains('a', { ignorecase: true }),
    ],
  })
})
