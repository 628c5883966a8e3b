import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { createServer, type Server } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { takeLock } from './lock'

let directory: string
let servers: Server[] = []

beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), 'trialbook-test-'))
})

function endHolders() {
  for (const server of servers) server.close()
  servers = []
}

afterEach(() => {
  endHolders()
  rmSync(directory, { recursive: true })
})

function contend() {
  const server = createServer((socket) => socket.destroy())
  servers.push(server)
  return takeLock(directory, server)
}

test('of many who find the holder dead, exactly one takes over, and nothing is left behind', async () => {
  for (let round = 1; round <= 5; round++) {
    const locks = await Promise.all(Array.from({ length: 8 }, contend))
    expect(locks.filter(Boolean)).toHaveLength(1)
    expect(readdirSync(directory)).toEqual([`${round}.sock`])
    endHolders()
  }
})

test('a lock is refused until its holder releases it', async () => {
  const lock = await contend()
  expect(await contend()).toBeNull()
  lock!.release()
  expect(await contend()).not.toBeNull()
})

test('a holder knows when its directory has been replaced', async () => {
  const lock = await contend()
  expect(lock!.isHeld()).toBe(true)
  rmSync(directory, { recursive: true })
  mkdirSync(directory)
  await contend()
  expect(lock!.isHeld()).toBe(false)
})
