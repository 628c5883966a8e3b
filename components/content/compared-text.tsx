'use client'

import { type ReactNode, useMemo } from 'react'
import { changesByLines, changesByWords } from '@/lib/viewing/changes'
import { ChangedLines } from './changed-lines'
import { toReadable } from './text'

export interface TextDiffProps {
  before: string
  after: string
  /** By default, short texts are compared by words and long ones by lines. */
  by?: 'words' | 'lines'
}

const SHORT = { characters: 600, lines: 4 }

function isShort(text: string): boolean {
  return text.length <= SHORT.characters && text.split('\n').length <= SHORT.lines
}

function ByWords({ before, after }: TextDiffProps): ReactNode {
  const parts = useMemo(() => changesByWords(toReadable(before), toReadable(after)), [before, after])
  return (
    <p className="wrap-anywhere whitespace-pre-wrap">
      {parts.map(({ change, text }, index) => {
        if (change === 'same') return text
        return change === 'removed' ? (
          <del key={index} className="mr-0.5 rounded-xs bg-bad-soft text-bad">
            {text}
          </del>
        ) : (
          <ins key={index} className="rounded-xs bg-good-soft text-good underline-offset-2">
            {text}
          </ins>
        )
      })}
    </p>
  )
}

function ByLines({ before, after }: TextDiffProps): ReactNode {
  const lines = useMemo(() => changesByLines(toReadable(before), toReadable(after)), [before, after])
  return <ChangedLines lines={lines} />
}

export function ComparedText({ by, ...texts }: TextDiffProps): ReactNode {
  const isByWords = by ? by === 'words' : isShort(texts.before) && isShort(texts.after)
  return isByWords ? <ByWords {...texts} /> : <ByLines {...texts} />
}
