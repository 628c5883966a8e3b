'use client'

import { memo, type ReactNode } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { Fold } from './fold'

/** Parsing slows down sharply on long input, which is shown as it was written instead. */
const MAX_PARSED_LENGTH = 30_000

function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className="font-semibold">{children}</p>
}

/** Raw HTML stays text by default. Here images load nothing, and only web addresses become links. */
const COMPONENTS: Components = {
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, Heading])),
  img: ({ alt, src }) => <code>{`![${alt ?? ''}](${String(src ?? '')})`}</code>,
  a: ({ href = '', children }) =>
    /^https?:\/\//i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer nofollow" className="link">
        {children}
      </a>
    ) : href === `mailto:${String(children)}` ? (
      children
    ) : (
      <>
        [{children}]({href})
      </>
    ),
  input: ({ checked }) => (checked ? '[x]' : '[ ]'),
}

const Parsed = memo(function Parsed({ text }: { text: string }): ReactNode {
  if (text.length > MAX_PARSED_LENGTH) return <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
  return (
    <div className="markdown">
      <ReactMarkdown
        remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
        components={COMPONENTS}
        urlTransform={(url) => url}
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
