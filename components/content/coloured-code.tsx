'use client'

import { toJsxRuntime } from 'hast-util-to-jsx-runtime'
import { common, createLowlight } from 'lowlight'
import { memo, type ReactNode } from 'react'
import { Fragment, jsx, jsxs } from 'react/jsx-runtime'
import type { Passage } from '@/lib/viewing/languages'

const lowlight = createLowlight(common)
/** Code that is run without a word on its language is nearly always one of these. */
const GUESSED = ['python', 'javascript', 'bash']

/** Strings within strings can nest thousands deep, which would overflow the stack when drawn. */
const MAX_DEPTH = 20

function nestsDeeperThan(node: object, levels: number): boolean {
  if (!('children' in node) || !Array.isArray(node.children)) return false
  return levels === 0 || node.children.some((child: object) => nestsDeeperThan(child, levels - 1))
}

export const ColouredCode = memo(function ColouredCode({ text, language }: Passage): ReactNode {
  const tree =
    language && lowlight.registered(language)
      ? lowlight.highlight(language, text)
      : lowlight.highlightAuto(text, { subset: GUESSED })
  return nestsDeeperThan(tree, MAX_DEPTH) ? text : toJsxRuntime(tree, { Fragment, jsx, jsxs })
})
