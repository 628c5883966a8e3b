'use client'

import { memo, type ReactNode } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { Ansi } from './ansi'
import { keepAsWritten } from './as-written'
import { Fold } from './fold'
import { hasColours } from './text'

/** Parsing slows down sharply on long input, which is shown as it was written instead. */
const MAX_PARSED_LENGTH = 30_000

function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className="font-semibold">{children}</p>
}

const COMPONENTS: Components = {
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, Heading])),
  a: ({ href = '', children }) =>
    /^https?:/i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer nofollow" className="link">
        {children}
      </a>
    ) : (
      children
    ),
  input: ({ checked }) => (checked ? '[x]' : '[ ]'),
}

const Parsed = memo(function Parsed({ text }: { text: string }): ReactNode {
  if (text.length > MAX_PARSED_LENGTH || hasColours(text)) {
    return (
      <p className="wrap-anywhere whitespace-pre-wrap">
        <Ansi text={text} />
      </p>
    )
  }
  return (
    <div className="markdown">
      <ReactMarkdown
        remarkPlugins={[
          [remarkGfm, { singleTilde: false }],
          [keepAsWritten, text],
        ]}
        components={COMPONENTS}
      >
        {text}
      </ReactMarkdown>
    </div>
  )
})

export function Markdown({ text, lines }: { text: string; lines?: number }): ReactNode {
  return (
    <Fold text={text} lines={lines}>
      {(shown) => <Parsed text={shown} />}
    </Fold>
  )
}
