/** Each is bounded, so that a long run of marks takes no longer than other text. */
const LINK = /\[([^[\]\n]{1,200})\]\(https?:[^\s()]{1,500}\)/g
const EMPHASIS = /(?<![\w*])(\*{1,3})(?=[^\s*])([^*\n]{1,500})(?<=\S)\1(?![\w*])/g
const LINE_START = /^ {0,3}(#{1,6} +|```.*)/gm
const CODE = /`([^`\n]{1,500})`/g

/** Markdown's words without its marks, for a place that shows a line of it. A lone `*` or `#` stays. */
export function withoutMarkdown(text: string): string {
  return text.replace(LINE_START, '').replace(LINK, '$1').replace(EMPHASIS, '$2').replace(CODE, '$1')
}
