import type { ReactNode } from 'react'
import { SimulatedTag } from './tag'

const LONG_NAME = 28
const LAST_WORD = /[\s_/-]?[^\s_/-]{0,10}$/u

/** Long names tend to differ at their ends, so one that does not fit is cut before its last word. */
function FittedName({ name }: { name: string }): ReactNode {
  if (name.length <= LONG_NAME) {
    return (
      <span className="truncate" title={name}>
        {name}
      </span>
    )
  }
  const cut = name.search(LAST_WORD)
  return (
    <span className="flex min-w-0 whitespace-pre" title={name}>
      <span className="overflow-hidden text-ellipsis">{name.slice(0, cut)}</span>
      <span>{name.slice(cut)}</span>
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
