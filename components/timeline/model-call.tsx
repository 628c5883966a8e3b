import type { ReactNode } from 'react'
import { Content } from '@/components/content/content'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'
import { ToolCalls } from './action'
import { audienceOfRequest, Field } from './field'
import { MessageField } from './message'

export function ModelCall({ call, unseen }: { call: ModelCallRecord; unseen: number[] }): ReactNode {
  const { messages, reasoning, text, tool_calls, error } = call
  const saidNothing = !reasoning && tool_calls.length === 0 && error === null
  return (
    <>
      {unseen.map(
        (index) =>
          messages[index] && (
            <MessageField key={index} message={messages[index]} audience={audienceOfRequest(call)} />
          ),
      )}
      {reasoning && (
        <Field name="Reasoning" audience="agent">
          <div className="text-muted">
            <Content value={reasoning} as="markdown" lines={6} />
          </div>
        </Field>
      )}
      {(text.trim() !== '' || saidNothing) && (
        <Field name="Reply" audience="agent">
          <Content value={text} as="markdown" lines={20} />
        </Field>
      )}
      {tool_calls.length > 0 && (
        <Field
          name={tool_calls.length === 1 ? 'Tool call' : `${tool_calls.length} tool calls`}
          audience="agent"
        >
          <ToolCalls calls={tool_calls} />
        </Field>
      )}
      {call.warnings?.map((warning) => (
        <p key={warning} className="text-muted text-xs">
          Warning: {warning.replaceAll('`', '')}
        </p>
      ))}
    </>
  )
}
