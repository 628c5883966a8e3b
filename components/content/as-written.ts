import type { Nodes, Parent, Root, RootContent } from 'mdast'

/** Markdown would load, hide or move these. */
const KEPT_AS_WRITTEN = [
  'html',
  'image',
  'imageReference',
  'linkReference',
  'definition',
  'footnoteReference',
  'footnoteDefinition',
]
const HOLDS_BLOCKS = ['root', 'blockquote', 'listItem']

/** HTML has no link within a link. */
function holdsLink(node: Nodes): boolean {
  return 'children' in node && node.children.some((child) => child.type === 'link' || holdsLink(child))
}

function staysAsWritten(node: Nodes): boolean {
  if (node.type !== 'link') return KEPT_AS_WRITTEN.includes(node.type)
  return (
    !/^https?:\/\//i.test(node.url) || Boolean(node.title) || node.children.length === 0 || holdsLink(node)
  )
}

/** A remark plugin that turns HTML, images and all but plain web links back into the characters that spelled them. */
export function keepAsWritten(source: string): (tree: Root) => void {
  function restore(node: RootContent, parent: Parent): RootContent {
    if (!staysAsWritten(node)) {
      if ('children' in node) visit(node)
      return node
    }
    // A bare address that was made a link after parsing has no position.
    if (!node.position) return node
    const text = {
      type: 'text',
      value: source.slice(node.position.start.offset, node.position.end.offset),
    } as const
    return HOLDS_BLOCKS.includes(parent.type) ? { type: 'paragraph', children: [text] } : text
  }

  function visit(parent: Parent): void {
    parent.children = parent.children.map((child) => restore(child, parent))
  }

  return visit
}
