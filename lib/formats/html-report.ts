import { createHash } from 'node:crypto'
import type { ReportAssets } from '@/lib/system/report-assets'
import { REPORT_ROOT_ID } from '@/lib/viewing/html-report'

interface ReportDocument {
  title: string
  /** JSON texts, by the id of the element that is to hold each. */
  data: Iterable<[id: string, json: string]>
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
}

/** One page that needs no other file. Its policy lets it run only its own script, and request nothing. */
export function* toReportHtml({ title, data }: ReportDocument, assets: ReportAssets): Generator<string> {
  // Within a string of the script, either tag would change where the element ends.
  const script = assets.script.replace(/<(\/?)script(?=[\s/>])/g, '<$1\\x73cript')
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    // Saving a chart as an image adds styles.
    "style-src 'unsafe-inline'",
    'img-src data:',
    'font-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ]
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)} · Trialbook report</title>
<style>${assets.styles}</style>
</head>
<body>
<div id="${REPORT_ROOT_ID}"></div>
<noscript><p>This is a Trialbook report on ${escapeHtml(title)}. To read it, save it and open it in a browser that runs JavaScript.</p></noscript>
`
  for (const [id, json] of data)
    yield `<script type="application/json" id="${escapeHtml(id)}">${json.replaceAll('<', '\\u003c')}</script>\n`
  yield `<script>${script}</script>\n</body>\n</html>\n`
}
