'use client'

import { useRef, useState } from 'react'
import { projectOfTab, refusalOf } from '@/app/_lib/request'
import { useRereadAll } from '@/app/_lib/use-write'
import type { UploadState } from '@/components/jobs/upload-list'
import { messageOf } from '@/lib/domain/errors'
import { inProject } from '@/lib/domain/team/project-address'
import { MAX_UPLOAD_BYTES, uploadTooLarge } from '@/lib/domain/upload'
import type { ImportReport } from '@/lib/page-api/answers'

/** `fetch` cannot tell how much of a body has been sent. */
function send(file: File, onSent: (share: number) => void): Promise<ImportReport> {
  if (file.size > MAX_UPLOAD_BYTES) return Promise.reject(uploadTooLarge(file.name))
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest()
    request.open(
      'POST',
      inProject(`/api/ui/import?${new URLSearchParams({ name: file.name })}`, projectOfTab()),
    )
    request.upload.onprogress = ({ loaded, total }) => onSent(total > 0 ? loaded / total : 1)
    request.onload = () =>
      request.status === 200
        ? resolve(JSON.parse(request.responseText))
        : reject(refusalOf(request.status, request.responseText))
    request.onerror = () =>
      reject(
        new Error(
          `${file.name} could not be sent. If it is a folder, zip it first; otherwise check that the server is running.`,
        ),
      )
    request.send(file)
  })
}

interface Uploads {
  uploads: UploadState[]
  add: (files: File[]) => void
  dismiss: (id: number) => void
}

/** Imports files one after another. */
export function useUploads(): Uploads {
  const rereadAll = useRereadAll()
  const [uploads, setUploads] = useState<UploadState[]>([])
  const queue = useRef({ count: 0, done: Promise.resolve() })

  async function upload(id: number, file: File): Promise<void> {
    const update = (change: Partial<UploadState>): void =>
      setUploads((all) => all.map((each) => (each.id === id ? { ...each, ...change } : each)))
    try {
      update({ report: await send(file, (sent) => update({ sent })) })
    } catch (error) {
      update({ error: messageOf(error) })
    }
    void rereadAll()
  }

  function add(files: File[]): void {
    for (const file of files) {
      const id = queue.current.count++
      setUploads((all) => [...all, { id, name: file.name, sent: 0 }])
      queue.current.done = queue.current.done.then(() => upload(id, file))
    }
  }

  return { uploads, add, dismiss: (id) => setUploads((all) => all.filter((each) => each.id !== id)) }
}
