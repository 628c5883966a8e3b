import clsx from 'clsx'
import type { ReactNode } from 'react'
import { Code, Terminal } from '@/components/content/blocks'
import { KeyValues } from '@/components/content/key-values'
import { parseStructure, toReadable } from '@/components/content/text'
import { TextDiff } from '@/components/content/text-diff'
import type { ToolCall } from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/values/json'
import { type ReadAction, readAction } from '@/lib/viewing/actions'

/** Each is compared by itself, so an edit with more is shown as data. */
const MAX_REPLACEMENTS = 20
const MAX_ASIDE_LENGTH = 120

/** Arguments that are not a JSON object stay text, as the model wrote them. */
interface GivenAction {
  name: string
  input: Record<string, unknown> | string
}

type NamedAction = GivenAction & ReadAction

function read({ name, input }: GivenAction): NamedAction {
  if (typeof input === 'string') return { name, input, kind: 'other', rest: [] }
  const action = readAction(name, input)
  return action.kind === 'edit' && action.replacements.length > MAX_REPLACEMENTS
    ? { name, input, kind: 'other', rest: Object.entries(input) }
    : { name, input, ...action }
}

/** The arguments beside the one that is drawn, such as a timeout: in a line where they fit one. */
function Rest({ items, tool }: { items: ReadAction['rest']; tool?: string }): ReactNode {
  const words = items.map(([name, value]) => `${name}: ${toText(value) || String(value)}`)
  const line = (isShort: boolean): string =>
    toReadable([tool, ...(isShort ? words : [])].filter(Boolean).join(' · '))
  const isShort = words.join().length <= MAX_ASIDE_LENGTH
  return (
    <>
      <span className="ml-auto text-[11px]/4.5 wrap-anywhere text-muted">{line(isShort)}</span>
      {!isShort && (
        <div className="basis-full">
          <KeyValues items={items} />
        </div>
      )}
    </>
  )
}

function Command({
  action,
  showsTool,
}: {
  action: NamedAction & { kind: 'command' }
  showsTool: boolean
}): ReactNode {
  const { name, command, rest } = action
  return (
    <div className="flex flex-wrap items-start gap-x-4">
      <div className="relative max-w-full min-w-0 pl-4 font-mono text-xs/4.5 before:absolute before:left-0 before:text-accent before:content-['$']">
        {command.trim() === '' ? (
          <span className="font-sans text-muted italic">
            {command.includes('\n') ? 'Enter' : 'Nothing typed'}
          </span>
        ) : (
          <Code text={command} language="bash" />
        )}
      </div>
      <Rest items={rest} tool={showsTool && !command.startsWith(name) ? name : undefined} />
    </div>
  )
}

function Name({ children }: { children: string }): ReactNode {
  return (
    <code className="text-xs/4.5 font-semibold wrap-anywhere text-accent @md:max-w-2/5">
      {toReadable(children)}
    </code>
  )
}

function OtherAction({ action }: { action: NamedAction }): ReactNode {
  const { name, input } = action
  if (action.kind === 'other' || action.kind === 'command') {
    return (
      <div className="flex gap-x-4 px-3 py-1.5 @max-md:flex-col">
        <Name>{name}</Name>
        <div className="min-w-0 flex-1">
          {typeof input === 'string' ? <Code text={input} /> : <KeyValues items={action.rest} />}
        </div>
      </div>
    )
  }
  return (
    <div>
      <div className="flex flex-wrap items-baseline gap-x-4 px-3 py-1.5">
        <Name>{name}</Name>
        <code className="text-xs/4.5 wrap-anywhere">{toReadable(action.path ?? '')}</code>
        <Rest items={action.rest} />
      </div>
      {action.kind === 'code' && (
        <div className="mx-1 mb-1 rounded-md border bg-surface [--color-sunken:transparent]">
          <Terminal text={action.text} language={action.language} />
        </div>
      )}
      {action.kind === 'edit' &&
        action.replacements.map((texts, index) => (
          <div key={index} className="mx-1 mb-1">
            <TextDiff {...texts} by="lines" />
          </div>
        ))}
    </div>
  )
}

/** Commands in a row share a terminal, and the first of each tool names it. */
export function Actions({ actions }: { actions: GivenAction[] }): ReactNode {
  const groups: NamedAction[][] = []
  for (const action of actions.map(read)) {
    const last = groups.at(-1)
    if (last && (last[0]?.kind === 'command') === (action.kind === 'command')) last.push(action)
    else groups.push([action])
  }
  return (
    <div className="space-y-1">
      {groups.map((group, at) => (
        <div
          key={at}
          className={clsx(
            group[0]?.kind === 'command'
              ? 'terminal space-y-0.5 px-3 py-2'
              : 'divide-y divide-accent/15 rounded-md bg-accent-soft/60 *:flow-root',
          )}
        >
          {group.map((action, index) =>
            action.kind === 'command' ? (
              <Command key={index} action={action} showsTool={action.name !== group[index - 1]?.name} />
            ) : (
              <div key={index}>
                <OtherAction action={action} />
              </div>
            ),
          )}
        </div>
      ))}
    </div>
  )
}

export function ToolCalls({ calls }: { calls: ToolCall[] }): ReactNode {
  const actions = calls.map(({ function: { name, arguments: text } }): GivenAction => {
    const parsed = parseStructure(text)
    return { name, input: isPlainObject(parsed) ? parsed : text }
  })
  return <Actions actions={actions} />
}
