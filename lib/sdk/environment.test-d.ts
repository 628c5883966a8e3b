// Checked by `tsc`, and never run.
import { expectTypeOf, it } from 'vitest'
import { defineEnvironment, z } from '@/lib/sdk'

it('types an observation as any of those that the reset and the actions give', () => {
  const environment = defineEnvironment({
    setup: () => ({ booked: '' }),
    reset: () => ({ observation: 'Book a room.' }),
    actions: {
      list: { description: 'List.', arguments: z.object({}), run: () => ({ observation: { seats: 2 } }) },
      book: {
        description: 'Book.',
        arguments: z.object({ room: z.string() }),
        async run({ room }, state) {
          expectTypeOf(room).toEqualTypeOf<string>()
          state.booked = room
          return { observation: state.booked.length }
        },
      },
    },
  })
  type Observation = Awaited<ReturnType<typeof environment.reset>>['observation']
  expectTypeOf<Observation>().toEqualTypeOf<string | number | { seats: number }>()
  expectTypeOf(environment.actions).toHaveProperty('book')
})
