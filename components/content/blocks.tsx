'use client'

import type { ReactNode } from 'react'
import { Ansi } from './ansi'
import { Fold } from './fold'
import { toCompactJson } from './text'

interface TextProps {
  text: string
  /** How many to show before the rest is folded away. */
  lines?: number
}

const CODE = 'font-mono text-xs/4.5 wrap-anywhere whitespace-pre-wrap'
const BOX = 'rounded-md bg-sunken px-3 py-2'

/** Words exactly as they were written. */
export function PlainText(props: TextProps): ReactNode {
  return (
    <Fold {...props}>
      {(shown) => (
        <p className="wrap-anywhere whitespace-pre-wrap">
          <Ansi text={shown} />
        </p>
      )}
    </Fold>
  )
}

export function Code(props: TextProps): ReactNode {
  return (
    <Fold {...props}>
      {(shown) => (
        <pre className={CODE}>
          <Ansi text={shown} />
        </pre>
      )}
    </Fold>
  )
}

export function Terminal(props: TextProps): ReactNode {
  return (
    <div className={BOX}>
      <Code {...props} />
    </div>
  )
}

const JSON_KEY = /("[\w .-]+":)(?= )/
/** Each key is an element, so a long document goes without. */
const MAX_TINTED_LENGTH = 6_000

function tintKeys(json: string): ReactNode {
  if (json.length > MAX_TINTED_LENGTH) return json
  return json.split(JSON_KEY).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="text-muted">
        {part}
      </span>
    ),
  )
}

export function Json({ value, lines }: { value: unknown; lines?: number }): ReactNode {
  return (
    <div className={BOX}>
      <Fold text={toCompactJson(value)} lines={lines}>
        {(shown) => <pre className={CODE}>{tintKeys(shown)}</pre>}
      </Fold>
    </div>
  )
}
