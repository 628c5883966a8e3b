import clsx from 'clsx'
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

interface AgentNameProps {
  agent: { name: string; simulated: boolean }
  /** For a narrow column, where the names of a matrix would all be cut to the same start. */
  wraps?: boolean
}

/** The one way to show an Agent's name, so that a simulated one is always marked. */
export function AgentName({ agent, wraps }: AgentNameProps): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex max-w-full min-w-0 items-center gap-x-1.5 align-bottom',
        wraps && 'flex-wrap',
      )}
    >
      {wraps ? (
        <span className="line-clamp-3 wrap-anywhere" title={agent.name}>
          {agent.name}
        </span>
      ) : (
        <FittedName name={agent.name} />
      )}
      {agent.simulated && <SimulatedTag />}
    </span>
  )
}
