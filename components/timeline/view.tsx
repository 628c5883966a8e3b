import type { ReactNode } from 'react'
import { z } from 'zod'
import { Json } from '@/components/content/blocks'
import { KeyValues } from '@/components/content/key-values'
import { Markdown } from '@/components/content/markdown'
import { MarksGrid, marksGridSchema } from './marks-grid'

const viewSchema = z.discriminatedUnion('kind', [
  marksGridSchema,
  z.object({ kind: z.literal('markdown'), markdown: z.string() }),
  z.object({
    kind: z.literal('key-values'),
    items: z.array(z.object({ label: z.string(), value: z.unknown() })),
  }),
])

/** An Environment's picture of its state. One that is unknown or malformed is shown as JSON. */
export function View({ view }: { view: Record<string, unknown> }): ReactNode {
  const { data } = viewSchema.safeParse(view)
  switch (data?.kind) {
    case 'marks-grid':
      return <MarksGrid grid={data} />
    case 'markdown':
      return <Markdown text={data.markdown} />
    case 'key-values':
      return <KeyValues items={data.items.map(({ label, value }) => [label, value])} />
    default:
      return <Json value={view} />
  }
}
