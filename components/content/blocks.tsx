'use client'

import type { ReactNode } from 'react'
import { holdsPatch } from '@/lib/viewing/patches'
import { Ansi } from './ansi'
import { Fold } from './fold'
import { Syntax } from './syntax'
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

interface CodeProps extends TextProps {
  /** By highlight.js's name for it, or `auto` to guess. */
  language?: string | null
  keepsEnd?: boolean
}

/** A patch is mostly context, so more of it is shown. */
const PATCH_LINES = 24

export function Code({ text, lines, language = null, keepsEnd }: CodeProps): ReactNode {
  const hasPatch = holdsPatch(text)
  return (
    <Fold
      text={text}
      lines={hasPatch ? Math.max(lines ?? 0, PATCH_LINES) : lines}
      keepsEnd={keepsEnd && !hasPatch}
    >
      {(shown) => (
        <pre className={CODE}>
          <Syntax text={shown} language={language} />
        </pre>
      )}
    </Fold>
  )
}

export function Terminal(props: CodeProps): ReactNode {
  return (
    <div className={BOX}>
      <Code {...props} />
    </div>
  )
}

/** What a program printed. */
export function Output({ text, lines = 8 }: TextProps): ReactNode {
  return <Terminal text={text} lines={lines} keepsEnd />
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
      <span key={index} className="text-code-name">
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
