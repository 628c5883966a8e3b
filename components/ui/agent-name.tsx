import type { ReactNode } from 'react'
import { SimulatedTag } from './tag'

const LONG_NAME = 28
const KEPT_END = 6

/** Long names tend to differ at their ends, so one that does not fit is cut before its last letters. */
function FittedName({ name }: { name: string }): ReactNode {
  const letters = [...name]
  if (letters.length <= LONG_NAME) {
    return (
      <span className="truncate" title={name}>
        {name}
      </span>
    )
  }
  return (
    <span className="flex min-w-0 whitespace-pre" title={name}>
      <span className="overflow-hidden text-ellipsis">{letters.slice(0, -KEPT_END).join('')}</span>
      <span>{letters.slice(-KEPT_END).join('')}</span>
    </span>
  )
}

/** The one way to show an Agent's name, so that a simulated one is always marked. */
export function AgentName({ agent }: { agent: { name: string; simulated: boolean } }): ReactNode {
  return (
    <span className="inline-flex max-w-full min-w-0 items-center gap-1.5 align-bottom">
      <FittedName name={agent.name} />
      {agent.simulated && <SimulatedTag />}
    </span>
  )
}
