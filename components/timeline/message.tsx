import type { ReactNode } from 'react'
import { Content } from '@/components/content/content'
import type { Message } from '@/lib/domain/trial/episode'
import { ToolCalls } from './action'
import { type Audience, Field } from './field'

const ROLE_NAMES = new Map([
  ['system', 'System prompt'],
  ['developer', 'Developer prompt'],
  ['user', 'User'],
  ['assistant', 'Earlier reply'],
  ['tool', 'Tool result'],
])

/** A message of a request or a transcript, whoever first wrote it. */
export function MessageField({
  message: { role, content, tool_calls = [] },
  audience,
  label,
}: {
  message: Message
  audience: Audience
  label?: string
}): ReactNode {
  const isPrompt = role === 'system' || role === 'developer'
  return (
    <Field name={ROLE_NAMES.get(role) ?? role} audience={audience} label={label}>
      {role === 'tool' ? (
        <Content value={content} as="terminal" />
      ) : (
        (Boolean(content) || tool_calls.length === 0) && (
          <div className="rounded-md border px-3 py-1.5 not-last:mb-1">
            <Content
              value={content}
              as={isPrompt || role === 'assistant' ? 'markdown' : 'plain'}
              lines={isPrompt ? 0 : 6}
            />
          </div>
        )
      )}
      {tool_calls.length > 0 && <ToolCalls calls={tool_calls} />}
    </Field>
  )
}
