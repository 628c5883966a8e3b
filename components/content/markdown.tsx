'use client'

import { memo, type ReactNode } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { useIsServerPaint } from '@/components/ui/use-is-server-paint'
import { languageNamed } from '@/lib/viewing/languages'
import { isPatch } from '@/lib/viewing/patches'
import { Ansi } from './ansi'
import { keepAsWritten } from './as-written'
import { Terminal } from './blocks'
import { Fold } from './fold'
import { Syntax } from './syntax'
import { hasColours } from './text'

/** Parsing slows down sharply on long input, which is shown as it was written instead. */
const MAX_PARSED_LENGTH = 30_000
/** What can nest. A thousand of them take a second to parse, which on the server would hold up everyone. */
const NESTING_MARK = /[>*_~[]|[-+.)][ \t]/g
const MAX_MARKS_ON_SERVER = 150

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
  pre({ node, children }) {
    const code = node?.children[0]
    const [first] = code?.type === 'element' ? code.children : []
    if (code?.type !== 'element' || first?.type !== 'text') return <pre>{children}</pre>
    const named = /^language-([a-z+]+)/i.exec(String(code.properties.className))?.[1]
    return (
      <pre>
        <Syntax text={first.value} language={languageNamed(named ?? '')} />
      </pre>
    )
  },
  input: ({ checked }) => (checked ? '[x]' : '[ ]'),
}

const Parsed = memo(function Parsed({ text, isPutOff }: { text: string; isPutOff: boolean }): ReactNode {
  if (isPutOff || text.length > MAX_PARSED_LENGTH || hasColours(text)) {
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
  const isServerPaint = useIsServerPaint()
  const isPutOff = (shown: string): boolean =>
    isServerPaint && (shown.match(NESTING_MARK)?.length ?? 0) > MAX_MARKS_ON_SERVER
  // Markdown would take a patch's signs for a list's.
  if (isPatch(text)) return <Terminal text={text} lines={lines} />
  return (
    <Fold text={text} lines={lines}>
      {(shown) => <Parsed text={shown} isPutOff={isPutOff(shown)} />}
    </Fold>
  )
}
