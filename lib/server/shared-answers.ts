import type { IncomingMessage, ServerResponse } from 'node:http'
import { gzipSync } from 'node:zlib'
import { stringifyJson } from '@/lib/domain/values/json'
import { POLL_INTERVAL_MS } from '@/lib/store/share-read'
import { PATH_HEADER } from './services'
import { VERSION_HEADER } from '@/lib/system/version-header'

export interface Sharing<Result> {
  projectId: string
  read(): Promise<Result>
  /** Whether those who ask within the next second get it too, and not only those who ask during the read. */
  mayKeep(result: Result): boolean
  /** The route's own check: the project that a request may read here. It throws for one that may not. */
  projectOf(sent: Headers): Promise<string>
}

interface Answer {
  json: string
  gzipped?: Buffer
}

interface Question extends Pick<Sharing<unknown>, 'projectOf'> {
  /** By project. */
  answers: Map<string, Promise<Answer>>
}

function keyOf(path: unknown, version: unknown): string {
  return JSON.stringify([path, version ?? null])
}

/**
 * What the viewers of a live page all ask for is read, written out and compressed once. Only the first goes through
 * Next.js, which costs many times more than the rest of a poll. Every one of them has their access checked.
 */
export class SharedAnswers {
  private readonly questions = new Map<string, Question>()

  /** For a route, once it has let its caller in. Gives the JSON. A failure is never kept. */
  async share<Result>(
    sent: Headers,
    { projectId, read, mayKeep, projectOf }: Sharing<Result>,
  ): Promise<string> {
    const key = keyOf(sent.get(PATH_HEADER), sent.get(VERSION_HEADER))
    const question: Question = this.questions.get(key) ?? { projectOf, answers: new Map() }
    const shared = question.answers.get(projectId)
    if (shared) return (await shared).json

    const forget = (): void => {
      question.answers.delete(projectId)
      if (question.answers.size === 0) this.questions.delete(key)
    }
    const reading = read()
    reading.then(
      (result) => (mayKeep(result) ? setTimeout(forget, POLL_INTERVAL_MS).unref() : forget()),
      forget,
    )
    const answer = reading.then((result) => ({ json: stringifyJson(result) }))
    question.answers.set(projectId, answer)
    this.questions.set(key, question)
    return (await answer).json
  }

  /** False leaves the request to its route, which is also the one to word any refusal. */
  async send(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const answer = await this.find(request).catch(() => undefined)
    if (!answer) return false
    const takesGzip = /\bgzip\s*(,|$)/.test(request.headers['accept-encoding'] ?? '')
    if (takesGzip) response.setHeader('content-encoding', 'gzip')
    response
      .setHeader('content-type', 'application/json')
      .setHeader('cache-control', 'no-store')
      .end(takesGzip ? (answer.gzipped ??= gzipSync(answer.json)) : answer.json)
    return true
  }

  private async find({ method, url, headers }: IncomingMessage): Promise<Answer | undefined> {
    const question = method === 'GET' && this.questions.get(keyOf(url, headers[VERSION_HEADER]))
    if (!question) return undefined
    return question.answers.get(await question.projectOf(new Headers(headers as Record<string, string>)))
  }
}
