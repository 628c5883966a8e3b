import { posix } from 'node:path'
import { fieldsOf, isPlainObject, toText } from '@/lib/values/json'
import { ctrfSchema, detailOf, fromCtrf, type TestReport } from './findings'

type Element = Record<string, unknown>

/** A name with spaces is more often a sentence, unless it is an absolute path or ends as a test file's does. */
const IS_SCRIPT = /^(\S+|\/.*|.*[._-](test|spec))\.[cm]?[jt]sx?$/
const CTEST_NOT_STARTED = /^(Unable to find executable|Required Files Missing|Fixture dependency failed)/

function childrenOf(element: Element, name: string): Element[] {
  return [element[name] ?? []].flat().map((child) => (isPlainObject(child) ? child : { '#text': child }))
}

/** Suites may hold suites, and Node puts tests straight into the root. */
function casesIn(element: Element): Element[] {
  const suites = [...childrenOf(element, 'testsuites'), ...childrenOf(element, 'testsuite')]
  return [...childrenOf(element, 'testcase'), ...suites.flatMap(casesIn)]
}

/** Node escapes an attribute's quotation marks twice. */
function readNodeAttribute(value: unknown): string {
  return toText(value).replaceAll('&quot;', '"')
}

/** Node 24 says which file a test is in. Before it, only the name can tell. */
function isNamedAfterFile(name: string, file: unknown): boolean {
  if (file === undefined) return IS_SCRIPT.test(name)
  return posix.basename(readNodeAttribute(file)) === posix.basename(name)
}

/** Node drops a message's line breaks. The trace has them, after the name of its error. */
function describeNodeFailure(failure: Element): Omit<TestReport['failures'][number], 'name'> {
  const message = readNodeAttribute(failure['@message'])
  const trace = toText(failure['#text']).replace(/^.*?: /, '')
  let end = 0
  for (let taken = 0; taken < message.length; end += 1) if (trace[end] !== '\n') taken += 1
  const whole = trace.slice(0, end)
  const summary = whole.replaceAll('\n', '') === message ? whole : message
  return { summary, detail: detailOf(summary, null) }
}

function describeFailure(failure: Element): Omit<TestReport['failures'][number], 'name'> {
  return { detail: detailOf(toText(failure['@message']) || null, toText(failure['#text'])) }
}

/** CTest fails a test that it could not start, as when it did not compile, but writes it as skipped. */
function failuresToStart(test: Element): Element[] {
  if (test['@status'] !== 'notrun') return []
  return childrenOf(test, 'skipped').filter((skip) => CTEST_NOT_STARTED.test(toText(skip['@message'])))
}

/** GoogleTest and CTest mark a disabled test by its status alone. Node lets a test that is still to do fail. */
function isSkipped(test: Element, failure: Element | undefined): boolean {
  const skips = childrenOf(test, 'skipped')
  if (failure) return skips.some((skip) => skip['@type'] === 'todo')
  return skips.length > 0 || test['@status'] === 'notrun' || test['@status'] === 'disabled'
}

async function fromJunit(xml: string): Promise<TestReport> {
  const { XMLParser } = await import('fast-xml-parser')
  const options = {
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    parseTagValue: false,
    htmlEntities: true,
  }
  const root = fieldsOf(new XMLParser(options).parse(xml))
  // The parser lets a report pass that was cut off, whose missing tests might have failed.
  if (!/(<\/testsuites?>|<testsuites?\b[^>]*\/>)\s*(<!--[^>]*-->\s*)*$/.test(xml.slice(-10_000)))
    throw new Error('it is not a whole JUnit report')
  const isFromNode = xml.slice(-10_000).includes('<!-- duration_ms ')
  // Node names a suite's element only when the suite ends.
  if (isFromNode && /^\s*<undefined name=/m.test(xml))
    throw new Error('it is not a whole report, since the process exited in the middle of a suite')
  const outsideSuites = new Set(childrenOf(root, 'testsuites').flatMap((all) => childrenOf(all, 'testcase')))
  const failures: TestReport['failures'] = []
  const passes: string[] = []
  for (const test of casesIn(root)) {
    const name = (isFromNode ? readNodeAttribute : toText)(test['@name'])
    const [failure] = [...childrenOf(test, 'failure'), ...childrenOf(test, 'error'), ...failuresToStart(test)]
    if (isSkipped(test, failure)) continue
    // Node passes a file that ran no test, as when the code under test exits while it is being loaded.
    if (isFromNode && !failure && outsideSuites.has(test) && isNamedAfterFile(name, test['@file'])) continue
    if (failure) failures.push({ name, ...(isFromNode ? describeNodeFailure : describeFailure)(failure) })
    else passes.push(name)
  }
  return { passed: passes.length, failed: failures.length, failures, passes }
}

/** JUnit's XML or CTRF's JSON, whichever the text is. */
export async function parseTestReport(text: string): Promise<TestReport> {
  const content = text.trim()
  if (content.startsWith('<')) return fromJunit(content)
  const { data } = ctrfSchema.safeParse(content.startsWith('{') && JSON.parse(content))
  if (!data) throw new Error('it is neither a JUnit nor a CTRF report')
  return fromCtrf(data)
}
