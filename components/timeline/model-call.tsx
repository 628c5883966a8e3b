'use client'

import clsx from 'clsx'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, use, useState } from 'react'
import { Content } from '@/components/content/content'
import { Tag } from '@/components/ui/tag'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'
import { countOf } from '@/lib/values/format'
import { ToolCalls } from './action'
import { audienceOfRequest, Field } from './field'
import { MessageField } from './message'
import { TimelineContext } from './timeline-context'

function Request({ call }: { call: ModelCallRecord }): ReactNode {
  const { drawRequest } = use(TimelineContext)
  const [open, setOpen] = useState(false)
  const toggle = (
    <>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="inline-flex items-center gap-0.5 text-muted hover:text-accent"
      >
        {countOf(call.message_count, 'message')}
        {call.tools.length > 0 && `, ${countOf(call.tools.length, 'tool')}`}
        <ChevronRight className={clsx('size-3 text-muted', open && 'rotate-90')} />
      </button>
      {!call.reconstructed && call.messages_offset === call.message_count && (
        <Tag title="It has the same messages as the request before it">repeated</Tag>
      )}
      {call.reconstructed && (
        <Tag title="Pieced together from a transcript: the model may have been sent something else">
          reconstructed
        </Tag>
      )}
    </>
  )
  return (
    <Field name="Request" audience={audienceOfRequest(call)} inline={toggle} quiet>
      {open && drawRequest?.(call)}
    </Field>
  )
}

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
      {call.message_count > 0 && <Request call={call} />}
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
