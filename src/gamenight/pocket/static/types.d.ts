interface PocketRequest {
  method: string;
  /** The path and query, as the app knows them. */
  address: string;
  /** The body's content type. */
  type: string;
  body: ArrayBuffer;
  isPage?: boolean;
}

interface PocketAnswer {
  status: number;
  headers: [string, string][];
  body: Uint8Array<ArrayBuffer>;
  /** Whether anything was saved on the way. */
  changed?: boolean;
}

/** What the shell asks of the worker. */
type PocketWish = { request: PocketRequest } | { backup: File } | { start: true };

/** version.json. A file's size and checksum are of it as it is downloaded. */
interface Release {
  version: string;
  files: Record<string, { sha256: string; size: number; type: string; gzipped: boolean }>;
}

/** Which version runs, which is whole and waiting, which ran before it, and which would not start. */
type Versions = Partial<Record<"current" | "next" | "previous" | "refused", string>>;

interface Window {
  /** What the shell does for the pages in its frame. */
  pocket: { backupControls: () => Promise<HTMLElement>; saveFile: (file: File) => Promise<void> };
}
