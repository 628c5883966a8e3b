import type { ReactNode } from 'react'
import { Code } from '@/components/content/blocks'
import { KeyValues } from '@/components/content/key-values'
import { parseStructure, toReadable } from '@/components/content/text'
import type { ToolCall } from '@/lib/domain/trial/episode'
import { isPlainObject } from '@/lib/values/json'

export function ActionList({ children }: { children: ReactNode }): ReactNode {
  return <div className="divide-y divide-accent/15 rounded-md bg-accent-soft/60">{children}</div>
}

/** Arguments that are not a JSON object are shown as the model wrote them. */
export function Action({
  name,
  input,
}: {
  name: string
  input: Record<string, unknown> | string
}): ReactNode {
  return (
    <div className="flex gap-x-4 px-3 py-1.5 @max-md:flex-col">
      <code className="text-xs/4.5 font-semibold wrap-anywhere text-accent @md:max-w-2/5">
        {toReadable(name)}
      </code>
      <div className="min-w-0 flex-1">
        {typeof input === 'string' ? <Code text={input} /> : <KeyValues items={Object.entries(input)} />}
      </div>
    </div>
  )
}

export function ToolCalls({ calls }: { calls: ToolCall[] }): ReactNode {
  return (
    <ActionList>
      {calls.map(({ function: { name, arguments: text } }, index) => {
        const parsed = parseStructure(text)
        return <Action key={index} name={name} input={isPlainObject(parsed) ? parsed : text} />
      })}
    </ActionList>
  )
}
